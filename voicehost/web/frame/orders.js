// What only the host's own page can ask.

import { complain, recall, state, update } from "./link.js";

/** Resolves to the reply, or to null once `onProblem` has been told why there is none. */
export async function order(name, details = {}, onProblem = complain) {
  try {
    const headers = { authorization: `Bearer ${recall("host")}` };
    const response = await fetch(`/host/${name}`, { method: "POST", headers, body: JSON.stringify(details) });
    const reply = await response.json();
    if (response.ok && state.problem) update({ problem: "" });
    if (response.ok) return reply;
    onProblem(reply.problem);
  } catch {
    onProblem("The host did not answer. Is voicehost still running?");
  }
  return null;
}
