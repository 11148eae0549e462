// Runs as a process of its own: a call that waits on a locked keychain can be ended in no other way.
import { text } from 'node:stream/consumers';
import { KEYCHAIN_EXIT, KEYCHAIN_SERVICE } from './keychain-protocol.ts';

const [verb, name = ''] = process.argv.slice(2);
try {
  const { Entry } = await import('@napi-rs/keyring');
  // Left to choose, Linux falls back to the kernel's keyring, which a restart empties.
  const entry = new Entry(KEYCHAIN_SERVICE, name, { linux: { store: 'secret-service' } });
  if (verb === 'set') entry.setPassword(await text(process.stdin));
  else if (verb === 'delete') entry.deletePassword();
  else process.stdout.write(entry.getPassword() ?? '');
} catch (error) {
  const locked = error instanceof Error && 'code' in error && error.code === 'NoStorageAccess';
  process.exitCode = locked ? KEYCHAIN_EXIT.locked : KEYCHAIN_EXIT.absent;
}
