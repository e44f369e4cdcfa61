import { Dices } from "lucide";
import { useState } from "preact/hooks";
import { Button, LinkButton } from "../../kit/button.tsx";
import { Audience } from "../../kit/commands.tsx";
import { TextField } from "../../kit/fields.tsx";
import { Form } from "../../kit/form.tsx";
import { Panel } from "../../kit/layout.tsx";
import type { Desk } from "../desk/desk.ts";
import { type Roller, useRoller } from "./roller.ts";

const USUAL = ["d6", "2d6", "d8", "d10", "d20", "d100"];

function UsualDice({ roller }: { roller: Roller }) {
  return (
    <div class="usual-dice">
      {USUAL.map((expression) => (
        <Button key={expression} label={`Roll ${expression}`} onPress={() => roller.roll("dice:roll", { expression })}>
          {expression}
        </Button>
      ))}
    </div>
  );
}

export function WhoSees({ roller: { audiences, audience, setAudience } }: { roller: Roller }) {
  return audiences ? <Audience options={audiences} value={audience} onChange={setAudience} /> : null;
}

/** The panel of common dice beside the log. */
export function QuickDice({ desk }: { desk: Desk }) {
  const roller = useRoller(desk);
  return (
    <Panel title="Roll">
      <UsualDice roller={roller} />
      <div class="beside-dice">
        <WhoSees roller={roller} />
        <LinkButton icon={Dices} to={desk.to("log", "dice")}>
          Other rolls
        </LinkButton>
      </div>
    </Panel>
  );
}

export function AnyDice({ roller }: { roller: Roller }) {
  const [expression, setExpression] = useState("");
  return (
    <Panel title="Any dice">
      <UsualDice roller={roller} />
      <Form
        verb="Roll these"
        isIncomplete={!expression.trim()}
        onSubmit={() => roller.roll("dice:roll", { expression })}
      >
        <TextField
          label="Other dice"
          help="Such as 3d8+2, or 4d6kh3 to keep the highest three."
          longest={500}
          value={expression}
          onChange={setExpression}
        />
      </Form>
    </Panel>
  );
}
