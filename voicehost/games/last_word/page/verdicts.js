// A sign and a word go with each colour.

export const VERDICTS = {
  valid: { sign: "tick", label: "counts", mood: "good" },
  voted_in: { sign: "tick", label: "voted in", mood: "good" },
  unlisted: { sign: "query", label: "not listed", mood: "unsure" },
  repeat: { sign: "again", label: "repeat", mood: "bad" },
  has_won: { sign: "again", label: "won before", mood: "bad" },
  wrong_letter: { sign: "cross", label: "wrong letter", mood: "bad" },
  late: { sign: "clock", label: "too late", mood: "bad" },
  voted_out: { sign: "cross", label: "voted out", mood: "bad" },
};
