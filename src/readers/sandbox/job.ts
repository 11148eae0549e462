import type { OcrRequest, Recognition } from '../images/ocr.ts';
import type { View, ViewRequest } from '../images/view.ts';
import type { Failure, FileToRead, Reading } from '../reading.ts';

export type Job =
  | { task: 'read'; file: FileToRead }
  | ({ task: 'view' } & ViewRequest)
  | ({ task: 'recognise' } & OcrRequest);

interface Results {
  read: Reading;
  view: View;
  recognise: Recognition;
}

export type Outcome<J extends Job = Job> = Results[J['task']] | Failure;

export interface Order<J extends Job = Job> {
  job: J;
  libreOffice?: string;
  seconds: number;
  memoryMb: number;
}

/** Somewhere to run one job at a time. It starts on first use, and again after a job has had to be stopped. */
export interface Sandbox {
  /** Never rejects: a job that crashes or passes its limits gives a `Failure`. */
  run<J extends Job>(order: Order<J>): Promise<Outcome<J>>;
  /** Frees its memory and files. A job under way fails as 'unavailable'. */
  stop(): Promise<void>;
}
