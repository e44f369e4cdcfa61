import { SunMoon } from "lucide";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "../../kit/button.tsx";
import { chooseTheme, currentTheme } from "../../kit/theme.ts";
import { path } from "../address.ts";

interface FrameProps {
  /** Something to draw in the masthead, beside the emblem. */
  heading?: ComponentChildren;
  navigation?: ComponentChildren;
  children: ComponentChildren;
}

/** The masthead and the screen under it. A new address starts at the top, with the focus on the screen. */
export function Frame({ heading, navigation, children }: FrameProps) {
  const main = useRef<HTMLElement>(null);
  const address = path.value.join("/");
  useLayoutEffect(() => {
    if (document.activeElement?.closest(".tabs, [data-keeps-focus]")) return;
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [address]);
  const switchTheme = () => chooseTheme(currentTheme() === "dark" ? "light" : "dark");
  return (
    <div class={navigation ? "frame with-sections" : "frame"}>
      <header class="masthead">
        <a class="brand" href="#/" aria-label="Starkeeper: your games and tables">
          <img src="web/emblem.svg" alt="" width="44" height="32" />
          {!heading && "Starkeeper"}
        </a>
        <div class="masthead-words">{heading}</div>
        <Button look="quiet" icon={SunMoon} label="Switch between light and dark" onPress={switchTheme} />
      </header>
      {navigation}
      <main ref={main} tabIndex={-1}>
        {children}
      </main>
    </div>
  );
}
