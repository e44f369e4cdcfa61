// Tells fvtt-types about this module's settings.
declare global {
  interface AssumeHookRan {
    ready: never;
  }
  interface SettingConfig {
    "starkeeper.url": string;
    "starkeeper.invitation": string;
    "starkeeper.seat": string;
  }
}

export {};
