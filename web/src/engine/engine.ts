// The engine, as the page sees it: a queue of jobs for one worker.
import { inflate } from "pako";
import { contents } from "../contents";
import { fromBase64 } from "../saved/link";
import type { Answer, FromWorker, Job, Progress, ToWorker } from "./protocol";

// A job that is no longer wanted may go on for so long, since a new worker starts cold.
const GRACE_MILLISECONDS = 80;

interface Task {
  job: Job;
  onAnswer?: (answer: Answer) => void;
  onProgress?: (progress: Progress) => void;
}

export class Engine {
  private readonly script = URL.createObjectURL(
    new Blob([contents.worker], { type: "text/javascript" }),
  );
  private readonly wasm = inflate(fromBase64(contents.engine));
  private worker = this.startWorker();
  /** The first is running. */
  private tasks: Task[] = [];

  /** Gives a function that cancels the job, after which neither callback is called. */
  run(job: Job, onAnswer: Task["onAnswer"], onProgress?: Task["onProgress"]): () => void {
    const task: Task = { job, onAnswer, onProgress };
    if (this.tasks.push(task) === 1) this.startNext();
    return () => {
      task.onAnswer = task.onProgress = undefined;
      this.tasks = this.tasks.filter((other, place) => other !== task || place === 0);
      setTimeout(() => {
        if (this.tasks[0] === task) this.finish({ messages: [] }, true);
      }, GRACE_MILLISECONDS);
    };
  }

  ask(job: Job): Promise<Answer> {
    return new Promise((resolve) => this.run(job, resolve));
  }

  private startWorker(): Worker {
    const worker = new Worker(this.script);
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if ("progress" in data) this.tasks[0]?.onProgress?.(data.progress);
      else this.finish(data.answer, data.isSpent);
    };
    worker.onerror = () => {
      if (this.tasks.length > 0) this.finish({ messages: [], breakdown: "engineFailed" }, true);
    };
    worker.postMessage({ wasm: this.wasm } satisfies ToWorker);
    return worker;
  }

  private startNext(): void {
    if (this.tasks[0]) this.worker.postMessage({ job: this.tasks[0].job } satisfies ToWorker);
  }

  private finish(answer: Answer, isSpent: boolean): void {
    if (isSpent) {
      this.worker.onmessage = this.worker.onerror = null;
      this.worker.terminate();
      this.worker = this.startWorker();
    }
    const task = this.tasks.shift();
    this.startNext();
    task?.onAnswer?.(answer);
  }
}
