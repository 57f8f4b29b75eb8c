/** What can only be seen while the page starts, noted for the self-test to check later. */

/** @type {{hook: string, hasUser: boolean}[]} */
export const startUp = [];

export function watchStart() {
  for (const hook of /** @type {const} */ (["init", "i18nInit", "setup", "ready"])) {
    Hooks.once(hook, () => void startUp.push({ hook, hasUser: Boolean(game.user) }));
  }
}
