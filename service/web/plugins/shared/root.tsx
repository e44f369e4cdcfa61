import "../../kit/styles/index.css";
import "./shared.css";
import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Questions } from "../../kit/dialog.tsx";
import { Notices } from "../../kit/notices.tsx";
import { notice } from "../../kit/notify.ts";

/** The root that was used last. Foundry has a root in each window, but the kit's one notice should show in only one. */
const inUse = signal<object | undefined>(undefined);

/** The outermost component of a plugin's window. It also draws the kit's dialogs and notices. */
export function Root({ theme, children }: { theme?: "light" | "dark" | undefined; children: ComponentChildren }) {
  const [self] = useState(() => ({}));
  const use = () => {
    if (inUse.peek() !== self) notice.value = undefined;
    inUse.value = self;
  };
  useEffect(() => {
    inUse.value ??= self;
    return () => {
      if (inUse.peek() === self) inUse.value = undefined;
    };
  }, [self]);
  return (
    <div class="plugin" data-theme={theme} onPointerDownCapture={use} onFocusCapture={use}>
      {children}
      {inUse.value === self && (
        <>
          <Questions />
          <Notices />
        </>
      )}
    </div>
  );
}
