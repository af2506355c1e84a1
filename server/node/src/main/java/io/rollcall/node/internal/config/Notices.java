package io.rollcall.node.internal.config;

/** Hears, once each, why a node has not joined or offers less than it should. */
public interface Notices {
  /** For the library: an application may well run where there is no server. */
  Notices UNLESS_PASSING =
      new Notices() {
        @Override
        public void report(String sentence) {
          print(sentence);
        }

        @Override
        public void reportAbsence(String sentence) {}
      };

  /** Something that only a change of settings mends. */
  void report(String sentence);

  /** A server cannot be reached, which may pass. */
  default void reportAbsence(String sentence) {
    report(sentence);
  }

  /** A line on standard error, since a node starts no logging framework in its host. */
  static void print(String sentence) {
    System.err.println("rollcall: " + sentence.replace('\n', ' '));
  }
}
