package io.rollcall.internal.gateway.schedules;

/** What is done for the jobs of one kind. */
public interface Duty {
  /** Ends by {@link JobRun#finish}, in the transaction that has the run's effect; or throws. */
  void run(JobRun run);
}
