/** How long an engine and its requests are waited for. */
export const TIMING = {
  /** Silence is counted in ticks and not by the clock, so that time in which this process did not run is left out. */
  tickMs: 1000,
  /** After this many ticks without a byte from a busy engine, it is pinged. */
  pingTicks: 5,
  /** After this many it is given up. */
  silentTicks: 20,
  /** The same, just after Ctrl-C. */
  hurriedTicks: 8,
  /** Requests fail at once for this long afterwards, or each step of a clean-up would wait all over again. */
  restMs: 2000,
  /** For the reply to an ordinary request. */
  replyMs: 120_000,
  /** For one that may copy or delete many files. */
  diskReplyMs: 600_000,
  /** What is left of either for a request that was under way at Ctrl-C. */
  hurriedReplyMs: 10_000,
};

export type Timing = typeof TIMING;
