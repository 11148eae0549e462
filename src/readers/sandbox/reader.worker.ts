import { parentPort } from 'node:worker_threads';
import { extensionMode } from '../../model/extension.ts';
import type { Workshop } from '../libreoffice.ts';
import { failure, failureOf } from '../reading.ts';
import type { Job, Order, Outcome } from './job.ts';

async function perform(job: Job, workshop: Workshop): Promise<Outcome> {
  switch (job.task) {
    case 'read':
      return (await import('../document.ts')).readDocument(job.file, workshop);
    case 'view':
      return (await import('../images/view.ts')).view(job, workshop);
    case 'recognise':
      if (extensionMode()) return failure('unavailable', 'The Claude Desktop extension has no OCR.');
      return (await import('../images/ocr.ts')).recognise(job, workshop);
  }
}

// pdf.js leaves promises behind when a file is broken; the call that matters rejects by itself.
process.on('unhandledRejection', () => undefined);

parentPort?.on('message', ({ job, libreOffice, scratch }: Order & { scratch: string }) => {
  void perform(job, { libreOffice, scratch, watch: (pid) => parentPort?.postMessage({ pid }) })
    .catch(failureOf)
    .then((outcome) => parentPort?.postMessage({ outcome }));
});
