// Schools switch features on and off, so nearly every key is optional. A key that is not named here is
// dropped on arrival, which keeps most of Canvas's secrets and self-moving values out.

export * from './wire/account.ts';
export * from './wire/materials.ts';
export type { Dates, Lock } from './wire/values.ts';
export * from './wire/work.ts';
