import { ChevronDown, ChevronUp, X } from "lucide";
import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import { Button, LinkButton } from "../../../kit/button.tsx";

interface SidePanelProps {
  title: string;
  about?: ComponentChildren;
  /**
   * The address that closing it leads to. Without one, the panel is shown only on a screen that has room beside the
   * map.
   */
  closeTo: string | undefined;
  /** On a phone, it starts out over most of the map. */
  isTall?: boolean;
  /** The buttons that finish its job, which stay in sight. */
  foot?: ComponentChildren;
  children: ComponentChildren;
}

/** A panel that is beside the map on a laptop, and under it on a phone. */
export function SidePanel({ title, about, closeTo, isTall = false, foot, children }: SidePanelProps) {
  const titleId = useId();
  const [isRaised, setRaised] = useState(isTall);
  return (
    <section class={`map-panel ${closeTo ? "" : "when-wide"} ${isRaised ? "raised" : ""}`} aria-labelledby={titleId}>
      <header>
        <div>
          <h2 id={titleId}>{title}</h2>
          {about && <p class="help">{about}</p>}
        </div>
        <span class="when-narrow">
          <Button
            look="quiet"
            icon={isRaised ? ChevronDown : ChevronUp}
            label={isRaised ? "Show more of the map" : "Show more of this"}
            onPress={() => setRaised(!isRaised)}
          />
        </span>
        {closeTo && <LinkButton look="quiet" icon={X} label="Close" to={closeTo} />}
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it. */}
      <div class="map-panel-body stack" tabIndex={0}>
        {children}
      </div>
      {foot && <footer class="row">{foot}</footer>}
    </section>
  );
}
