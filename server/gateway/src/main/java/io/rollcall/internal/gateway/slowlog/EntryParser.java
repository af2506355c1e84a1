package io.rollcall.internal.gateway.slowlog;

import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/**
 * Finds the entries of one file. A log does not escape its statements, so comment lines are held
 * back until it is clear whether they are the next header or a part of the statement before.
 */
final class EntryParser {
  private final Lines lines;
  private final String file;
  private final LogOptions options;
  private final Problems problems;
  private final Deque<Entry> ready = new ArrayDeque<>();
  private final List<String> held = new ArrayList<>();
  private int heldLength;
  private @Nullable Header candidate;
  private @Nullable Open open;
  private @Nullable String db;
  private @Nullable Long time;
  private boolean inBanner;
  private boolean inDamage;
  private boolean toldOfZone;
  private boolean toldOfEncoding;
  private boolean ended;
  private boolean broken;

  /** An entry whose end has not been seen. */
  private record Open(Place place, Header header, Body body) {}

  EntryParser(Lines lines, String file, LogOptions options, Problems problems) {
    this.lines = lines;
    this.file = file;
    this.options = options;
    this.problems = problems;
  }

  /** Whether a compressed file ended too early, or is corrupt. */
  boolean isBroken() {
    return broken;
  }

  /** Goes on at a later entry, unless it has read that far already. */
  void skipTo(Place place) throws IOException {
    if (place.offset() > lines.offset()) {
      lines.skipTo(place.offset(), place.line());
      ready.clear();
      forgetCandidate();
      open = null;
      db = place.db();
      time = place.time();
    }
  }

  @Nullable Entry next() throws IOException {
    while (ready.isEmpty() && !ended) {
      String line = nextLine();
      if (line == null) {
        ended = true;
        settleCandidate();
        finish(lines.endedByNewline() && !broken);
      } else if (!takeBanner(line)) {
        if (line.startsWith("#") && !line.startsWith(Body.COMMAND) && !isStatement(line)) {
          takeComment(line);
        } else {
          takeText(line);
        }
      }
    }
    return ready.poll();
  }

  private boolean isStatement(String line) {
    return candidate == null
        && open != null
        && !open.body().hasText()
        && open.header().isFollowedByStatement(line);
  }

  private @Nullable String nextLine() throws IOException {
    try {
      return lines.next();
    } catch (ZipException | EOFException e) {
      broken = true;
      problems.warn(
          file
              + " is cut short or corrupt after line "
              + lines.number()
              + "; the rest was left out.");
      return null;
    }
  }

  /** A server writes three lines whenever it opens the file. */
  private boolean takeBanner(String line) {
    if (line.contains(", Version: ") && line.stripTrailing().endsWith("started with:")) {
      settleCandidate();
      finish(false);
      db = null;
      time = null;
      inBanner = true;
      inDamage = false;
    } else if (inBanner) {
      inBanner =
          line.isBlank()
              || line.regionMatches(true, 0, "Tcp port:", 0, 9)
              || line.matches("Time\\s+Id\\s+Command.*");
    }
    return inBanner;
  }

  private void takeComment(String line) {
    if (candidate == null
        && open != null
        && !open.body().hasBegun()
        && !open.header().isFollowedBy(line)) {
      open.header().read(line);
      return;
    }
    if (candidate != null && candidate.isFollowedBy(line)) {
      settleCandidate();
    }
    if (candidate == null) {
      candidate = new Header(lines.lineOffset(), lines.number());
    }
    candidate.read(line);
    if (candidate.hasDuration() && isBeyondDoubt(candidate)) {
      begin(candidate);
    } else {
      hold(line);
    }
  }

  /** In the middle of a statement, a header needs its preamble too, if this log writes any. */
  private boolean isBeyondDoubt(Header header) {
    return open == null
        || open.body().isClosed()
        || !open.body().hasBegun()
        || (header.hasOpening() && open.body().timestamp() == null);
  }

  private void takeText(String line) {
    if (candidate != null && line.isBlank()) {
      hold(line);
      return;
    }
    if (candidate != null && candidate.hasDuration() && Body.isPreamble(line)) {
      begin(candidate);
    }
    settleCandidate();
    if (open != null
        && open.body().isClosed()
        && Body.isPreamble(line)
        && isBetweenStatements(open)) {
      abandon(lines.number(), "it has no header");
    }
    if (open != null) {
      open.body().add(line, lines.number(), lines.wasCut());
    } else if (!line.isBlank()) {
      if (!inDamage) {
        abandon(
            lines.number(),
            line.indexOf('\0') < 0 ? "it has no header" : "it is not text in UTF-8");
      }
      // The entries after a damaged one still rely on its use.
      db = Body.usedBy(line) == null ? db : Body.usedBy(line);
    }
  }

  /** The held lines have turned out not to be a whole header. */
  private void settleCandidate() {
    Header header = candidate;
    if (header == null) {
      return;
    }
    if (open == null || (header.hasOpening() && isBetweenStatements(open))) {
      if (header.hasOpening() || !inDamage) {
        abandon(header.line, "it has no Query_time");
      }
    } else {
      for (int i = 0; i < held.size(); i++) {
        open.body().add(held.get(i), header.line + i, false);
      }
    }
    forgetCandidate();
  }

  private static boolean isBetweenStatements(Open entry) {
    return !entry.body().hasBegun()
        || (entry.body().isClosed() && !entry.body().statement().endsInLiteral());
  }

  private void hold(String line) {
    if (heldLength <= Lines.MAX_LINE_BYTES && held.size() < 1000) {
      held.add(line);
      heldLength += line.length();
    }
  }

  private void forgetCandidate() {
    candidate = null;
    held.clear();
    heldLength = 0;
  }

  private void begin(Header header) {
    finish(false);
    open = new Open(new Place(header.offset, header.line, db, time), header, new Body());
    inDamage = false;
    forgetCandidate();
  }

  /** Ends the open entry, and passes over the text up to the next header. */
  private void abandon(long line, String why) {
    finish(false);
    problems.damaged(file, line, why);
    inDamage = true;
  }

  private void finish(boolean needsNoSemicolon) {
    if (open == null) {
      return;
    }
    Place place = open.place();
    Header header = open.header();
    Body body = open.body();
    open = null;
    db = body.db() == null ? db : body.db();
    time = timeOf(header, body);
    if (header.damage != null) {
      problems.damaged(file, header.line, header.damage);
    } else if (!body.hasStatement() || (body.isUnfinished() && !needsNoSemicolon)) {
      problems.damaged(
          file, header.line, ended ? "it is cut short, or still being written" : "it is cut short");
    } else {
      // TiDB names the database in every entry that has one.
      String named = header.db != null ? header.db : header.ofTidb ? null : db;
      Entry entry =
          new Entry(
              options,
              file,
              place,
              header,
              time,
              "".equals(named) ? null : named,
              body.statement());
      ready.add(entry);
      if (!toldOfEncoding && entry.showsUndecodedBytes()) {
        toldOfEncoding = true;
        problems.warn(file + " has names that are not text in UTF-8; save the file as UTF-8.");
      }
      if (body.surplusLine() > 0) {
        problems.damaged(file, body.surplusLine(), "it has no header");
      }
    }
  }

  private @Nullable Long timeOf(Header header, Body body) {
    LogTime stated = header.time;
    if (stated != null && stated.offset() != null) {
      return stated.epochMillis(options.zone());
    } else if (body.timestamp() != null) {
      return body.timestamp();
    } else if (stated == null) {
      return header.ofTidb ? null : time;
    }
    if (!toldOfZone) {
      toldOfZone = true;
      problems.warn(
          file
              + " has times without a zone, which were read in "
              + options.zone()
              + "; start the node with TZ set to the database's zone.");
    }
    return stated.epochMillis(options.zone());
  }
}
