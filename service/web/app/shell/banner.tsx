import type { ComponentChildren } from "preact";

/** A message above every screen. Its children are the buttons that deal with it. */
export function Banner(props: { text: string; isAlarm?: boolean; children?: ComponentChildren }) {
  return (
    <div class={props.isAlarm ? "banner alarm row" : "banner row"}>
      <p role={props.isAlarm ? "alert" : "status"}>{props.text}</p>
      {props.children}
    </div>
  );
}
