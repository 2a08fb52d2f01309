// Keeps an answer up to date with a job that changes.
import { useLayoutEffect, useState } from "preact/hooks";
import { usePage } from "../page";
import type { Answer, Job, Progress } from "./protocol";

export interface Asking {
  /** The latest, which is to an earlier job unless `state` is "answered". */
  answer?: Answer;
  /** The latest that has a report. */
  lastGood?: Answer;
  state: "idle" | "working" | "answered" | "cancelled";
  progress?: Progress;
  cancel: () => void;
  again: () => void;
}

/** After the first answer, a job waits `delay` milliseconds in case it changes again. */
export function useAnswer(wanted: Job | undefined, delay = 0): Asking {
  const { engine, inLanguage } = usePage();
  const job = wanted && inLanguage(wanted);
  const [attempt, setAttempt] = useState(0);
  const key = JSON.stringify([job, attempt]);
  const [cancelled, setCancelled] = useState("");
  const [latest, setLatest] = useState<{ key: string; answer: Answer; lastGood?: Answer }>();
  const [progress, setProgress] = useState<Progress>();
  const isCancelled = cancelled === key;

  useLayoutEffect(() => {
    setProgress(undefined);
    if (!job || isCancelled) return undefined;
    const receive = (answer: Answer) =>
      setLatest((before) => ({
        key,
        answer,
        lastGood: answer.output === undefined ? before?.lastGood : answer,
      }));
    let cancel: (() => void) | undefined;
    const timer = setTimeout(
      () => (cancel = engine.run(job, receive, setProgress)),
      latest ? delay : 0,
    );
    return () => {
      clearTimeout(timer);
      cancel?.();
    };
  }, [key, isCancelled]);

  const pending = isCancelled ? "cancelled" : "working";
  return {
    answer: latest?.answer,
    lastGood: latest?.lastGood,
    state: !job ? "idle" : latest?.key === key ? "answered" : pending,
    progress,
    cancel: () => setCancelled(key),
    again: () => setAttempt(attempt + 1),
  };
}

export const jsonJob = (question: string, games: Job["games"], options = {}): Job => ({
  question,
  games,
  options: { ...options, format: "json" },
});
