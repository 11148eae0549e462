export const KEYCHAIN_SERVICE = 'Coursepack';

/** How the keychain's process says that it failed. */
export const KEYCHAIN_EXIT = { absent: 1, locked: 36 } as const;
