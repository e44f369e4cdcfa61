import type { IconNode } from "lucide";
import type { ComponentChildren } from "preact";
import { Button } from "./button.tsx";
import { Refusal } from "./problems.tsx";

const TIME_TO_SAVE = 60_000;

export function saveFile(blob: Blob, fileName: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(blob);
  link.download = fileName;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), TIME_TO_SAVE);
}

/** Return a file's bytes in base64. */
export function base64Of(file: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.addEventListener("load", () => resolve(String(reader.result).replace(/^[^,]*,?/, "")));
    reader.addEventListener("error", () =>
      reject(new Refusal("That file could not be read.", { cause: reader.error })),
    );
    reader.readAsDataURL(file);
  });
}

export function blobOf(base64: string, type: string): Blob {
  return new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], { type });
}

function chooseFile(accept: string): Promise<File | undefined> {
  const input = document.createElement("input");
  input.type = "file";
  input.accept = accept;
  return new Promise((resolve) => {
    input.addEventListener("change", () => resolve(input.files?.[0]));
    input.addEventListener("cancel", () => resolve(undefined));
    input.click();
  });
}

interface OpenFileProps {
  /** The file extensions to offer, such as `.csv,.txt`. */
  accept: string;
  icon?: IconNode;
  onOpen(file: File): unknown;
  children: ComponentChildren;
}

export function OpenFile({ accept, icon, onOpen, children }: OpenFileProps) {
  const open = async () => {
    const file = await chooseFile(accept);
    if (file) await onOpen(file);
  };
  return (
    <Button icon={icon} onPress={open}>
      {children}
    </Button>
  );
}
