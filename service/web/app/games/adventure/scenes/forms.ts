// The settings of each of the seventeen challenges. A figure that the user leaves alone shows the server's default.
import {
  Binoculars,
  Compass,
  Cpu,
  Eye,
  Footprints,
  Gauge,
  Handshake,
  HeartPulse,
  type IconNode,
  Languages,
  Megaphone,
  Navigation,
  PawPrint,
  Radar,
  Search,
  Stethoscope,
  Tent,
  Wrench,
} from "lucide";
import { enumWords } from "../../../../kit/words.ts";
import type { Value } from "../../../desk/references.ts";
import {
  type Answer,
  choice,
  number,
  optionalNumber,
  type Setting,
  toggle,
  valueAt,
} from "../../../encounters/settings.tsx";

export interface ChallengeForm {
  icon: IconNode;
  settings: Setting[];
  moreSettings: Setting[];
  /**
   * The field for the others who take part. If only one does, `one` names the stock character who stands in. `onlyWith`
   * is the key of a toggle that must be on for the field to show.
   */
  allies?: { label: string; help?: string; one?: string; onlyWith?: string };
  hasVehicle?(setup: Value): boolean;
  /** Return the settings that give roles, such as Scout, to those who take part. */
  roles?(allies: Answer[], lead: Answer): Setting[];
  /** Return the settings whose choices come from `usual`, which is the set-up with the server's defaults filled in. */
  secrets?(usual: unknown): Setting[];
}

/** The keys of the settings that list participants. */
export const ROLE_LISTS = ["listeners", "outfit.scouts", "outfit.guards"];

const members = (prefix: string, ...names: string[]) =>
  names.map((name): Answer => [`${prefix}_${name}`, enumWords(name, prefix)]);

const some = (key: string, label: string, answers: Answer[], help?: string, most?: number): Setting => ({
  type: "some",
  key,
  label,
  answers,
  help,
  most,
});

const LEVELS = members("DIFFICULTY", "VERY_EASY", "EASY", "INTERMEDIATE", "CHALLENGING", "HARD", "VERY_HARD");
const DIFFICULTY = choice("difficulty", "Difficulty", LEVELS, "DIFFICULTY_INTERMEDIATE");
const ALERTNESS = choice(
  "alertness",
  "How watchful they are",
  members("ALERTNESS", "SLEEPY", "NORMAL", "ALERT", "SEARCHING"),
  "ALERTNESS_NORMAL",
);
const BY_DIFFICULTY = "As the difficulty says";

const MANOEUVRES: Answer[] = [
  ["MANOEUVRE_KOIOGRAN_TURN", "Koiogran turn"],
  ["MANOEUVRE_SEGNORS_LOOP", "Segnor's loop"],
  ...members("MANOEUVRE", "TALLON_ROLL", "FULL_STOP", "REVERSE_STRAIGHT", "REVERSE_BANK", "BARREL_ROLL", "BOOST"),
];

const CIRCLES = [1, 2, 3, 4, 5].flatMap((band) =>
  [1, 2, 3, 4, 5, 6].map((place): Answer => [`${band}-${place}`, `Band ${band}, place ${place}`]),
);

const COUNTRY = number("outfit.difficulty", "How harsh the country is", 1, 20, "The Hits that its rolls need.");

const IN_THE_WILD = {
  allies: { label: "The rest of the party" },
  moreSettings: [number("outfit.food", "Food", 0, 1000), number("outfit.water", "Water", 0, 1000)],
  roles: (allies: Answer[], lead: Answer) => [
    some("outfit.scouts", "Scouts", [lead, ...allies]),
    some("outfit.guards", "Guards", [lead, ...allies]),
  ],
};

export const FORMS: Record<string, ChallengeForm> = {
  race: {
    icon: Gauge,
    hasVehicle: (setup) => Boolean(setup.byVehicle),
    settings: [
      choice(
        "mode",
        "What it is",
        [
          ["RACE_MODE_RACE", "A race"],
          ["RACE_MODE_CHASE", "A chase"],
          ["RACE_MODE_FLEE", "An escape"],
        ],
        "RACE_MODE_RACE",
      ),
      toggle("byVehicle", "In vehicles"),
      number("goal", "The space to reach", 1, 1000),
    ],
    moreSettings: [
      {
        type: "list",
        key: "competitors",
        label: "Rivals",
        help: "With none, stock ones run.",
        most: 12,
        verb: "Add a rival",
        blank: (place) => ({ name: `Rival ${place + 1}` }),
        parts: [
          { type: "text", key: "name", label: "Rival's name", longest: 200 },
          optionalNumber("position", "Starts on space", 0, 1000, "The usual one"),
          optionalNumber("attack", "Attack dice", 0, 20, "As usual"),
          optionalNumber("defence", "Defence dice", 0, 20, "As usual"),
        ],
      },
      optionalNumber("athleticsDifficulty", "Hits to force an Obstacle", 1, 20, "Rolled each time"),
      optionalNumber("acrobaticsDifficulty", "Hits to evade an Obstacle", 1, 20, "Rolled each time"),
      number("riskDifficulty", "Hits that a Risk needs", 1, 20),
      toggle("gamekeeperAssigns", "I share out the rivals' movement"),
    ],
  },
  comms: {
    icon: Languages,
    settings: [
      number("difficulty", "Hits that the last roll needs", 1, 20),
      number("exchanges", "Exchanges before it", 1, 50),
      number("patience", "Blunders that end the talk", 1, 20),
    ],
    moreSettings: [number("etiquetteDifficulty", "Hits for Etiquette and Insight", 1, 20)],
  },
  speech: {
    icon: Megaphone,
    allies: { label: "The audience", help: "With nobody, a stock audience listens." },
    settings: [toggle("rollFirst", "Roll every topic first", "That makes the speech easier to plan.")],
    moreSettings: [],
    roles: (allies) => (allies.length ? [some("listeners", "Those who listen and have no vote", allies)] : []),
  },
  negotiation: {
    icon: Handshake,
    settings: [
      choice(
        "deal",
        "What it is",
        [
          [false, "A debate", "Against a Rival, before someone who decides."],
          [true, "A deal", "With one party, who asks for concessions."],
        ],
        false,
      ),
      number("rivalPool", "The other side's dice", 0, 40),
      number("threshold", "Progress that settles it", 1, 100),
    ],
    moreSettings: [
      number("roundLimit", "Rounds", 1, 50),
      number("subtopicPoints", "What a subtopic is worth", 1, 20),
      number("bonusDice", "Dice for a very good argument", 0, 10),
      number("forbiddenCost", "What a forbidden topic costs", 0, 20),
      {
        type: "lines",
        key: "forbiddenTopics",
        label: "Forbidden topics",
        help: "One on each line. Players do not see them.",
        most: 20,
        longest: 200,
        unset: "None",
      },
    ],
  },
  engineering: {
    icon: Wrench,
    settings: [
      choice(
        "task",
        "The job",
        [
          ["ENGINEERING_TASK_CREATE", "Build a device"],
          ["ENGINEERING_TASK_REPAIR", "Mend one"],
        ],
        "ENGINEERING_TASK_CREATE",
      ),
      choice(
        "rarity",
        "How rare the device is",
        members("RARITY", "COMMON", "UNCOMMON", "RARE", "VERY_RARE"),
        "RARITY_COMMON",
      ),
      number("roundLimit", "Rounds", 1, 100),
    ],
    moreSettings: [
      number("parts", "Parts to hand", 0, 100),
      toggle("portable", "There is no generator", "All Power comes from Rechargers."),
      number("rechargers", "Rechargers", 1, 10),
      number("powerDemand", "Power that a shortage calls for", 1, 10),
      number("inspirationCost", "Progress that an Inspiration undoes", 0, 10),
      number("stabilisingPower", "Power to mend an Instability", 0, 10),
    ],
  },
  guard: {
    icon: Eye,
    allies: { label: "Those nearby" },
    settings: [
      number("guardTime", "How long the watch is", 1, 100),
      number("clueThreshold", "Clues that give warning", 1, 100),
    ],
    moreSettings: [number("sleepDifficulty", "Hits to stay awake", 1, 20)],
  },
  helm: {
    icon: Navigation,
    allies: { label: "The crew", help: "They work the guns, and mechanics route power." },
    hasVehicle: () => true,
    settings: [DIFFICULTY, toggle("movingObstacles", "Debris, not attackers")],
    moreSettings: [
      optionalNumber("navigationTarget", "Checkpoints", 1, 100, BY_DIFFICULTY),
      optionalNumber("speed", "Starting speed", 1, 12, "The Pilot chooses"),
      toggle("copilot", "There is a Co-Pilot", "It is the first of the crew whom you tick."),
      toggle("proficient", "Those who fire add their Deftness"),
      some("manoeuvres", "Special manoeuvres known", MANOEUVRES),
      some("mastered", "Special manoeuvres mastered", MANOEUVRES),
      number("attackerAttack", "An attacker's attack dice", 0, 20),
      number("attackerDefence", "An attacker's defence dice", 0, 20),
      number("attackerHull", "An attacker's Hull Points", 0, 100),
      number("attackerRounds", "Rounds that an attacker stays", 1, 5),
      number("obstacleDurability", "An Obstacle's Durability", 0, 100),
    ],
  },
  investigation: {
    icon: Search,
    settings: [DIFFICULTY, ALERTNESS, number("cluesNeeded", "Clues that crack the case", 1, 20)],
    moreSettings: [
      optionalNumber("clueThreshold", "Search Points for each Clue", 1, 100, BY_DIFFICULTY),
      number("mysteryDifficulty", "Hits to deduce it with no Clues", 1, 20),
      number("obstacleDifficulty", "Hits to slip past an Obstacle", 1, 20),
      number("roundLimit", "Rounds before the trail goes cold", 1, 100),
    ],
  },
  diagnosis: {
    icon: Stethoscope,
    settings: [DIFFICULTY],
    moreSettings: [
      optionalNumber("examinations", "Examinations", 1, 30, BY_DIFFICULTY),
      number("scannerBonus", "More examinations, from a scanner", 0, 10),
      toggle("actedOut", "Someone acts the patient", "Only you read the answers, and pass them on."),
    ],
    secrets(usual) {
      const ailments = (valueAt(usual, "ailments") ?? []) as { name: string }[];
      const answers = ailments.map(({ name }): Answer => [name, name]);
      return answers.length ? [choice("ailment", "The ailment", [[undefined, "Rolled in secret"], ...answers])] : [];
    },
  },
  stabilization: {
    icon: HeartPulse,
    allies: { label: "The patient", one: "A stock patient" },
    settings: [
      number("injuries", "Injuries", 1, 20, "Each needs one Heal."),
      number("medicines", "Doses of medicine", 0, 3),
    ],
    moreSettings: [toggle("noBlankets", "There is nothing to warm or cool them with")],
  },
  scanner: {
    icon: Radar,
    settings: [
      number("ghosts", "Sensor Ghosts", 1, 50),
      number("extraTokens", "Tokens of Static", 0, 4, "Each is one more to remember."),
    ],
    moreSettings: [
      toggle("rotate", "Turn the ring once the tokens are face down"),
      toggle("delay", "Then wait until I resume it"),
    ],
  },
  reconnaissance: {
    icon: Binoculars,
    allies: { label: "The second Scout", one: "A stock Scout", onlyWith: "secondScout" },
    settings: [
      number("guardAlertness", "A Guard's Alertness dice", 0, 20),
      toggle("movingGuards", "The Guards move every turn"),
      toggle("secondScout", "There is a second Scout"),
      {
        type: "lines",
        key: "intel",
        label: "What there is to learn",
        help: "Up to five lines, the easiest first.",
        most: 5,
        longest: 300,
        unset: "Stock Intel",
      },
    ],
    moreSettings: [
      toggle("allAtGoal", "All the Intel is at the centre"),
      some("guards", "Where the Guards start", CIRCLES, "With none, they start in their usual places.", 12),
      {
        type: "list",
        key: "questionTokens",
        label: "Face-down tokens",
        most: 3,
        verb: "Add a token",
        blank: (place) => ({ circle: `${place + 2}-1`, kind: "Treasure" }),
        parts: [
          choice("circle", "Where it lies", CIRCLES),
          choice(
            "kind",
            "What it is",
            ["Key", "Locked Door", "Noise Event", "Treasure"].map((name) => [name, name]),
          ),
        ],
      },
      number("guardArmour", "A Guard's defence dice", 0, 20),
      number("guardHitPoints", "A Guard's Hit Points", 1, 100),
      number("obstacleDifficulty", "Hits to clear an Obstacle", 1, 20),
      optionalNumber("suspicionLimit", "Size of the Suspicion Meter", 1, 100, "No meter"),
      { type: "text", key: "chatter", label: "What two Guards side by side let slip", longest: 300, unset: "Nothing" },
      toggle("protectedGuards", "There are no Surprise Attacks"),
      toggle("zeroStealthDetected", "A Scout with no Stealth Tokens is caught when spotted"),
    ],
  },
  animalHandling: {
    icon: PawPrint,
    settings: [
      choice(
        "tame",
        "The aim",
        [
          [false, "Tame it"],
          [true, "Teach it"],
        ],
        false,
      ),
      number("disposition", "Hits to calm it when it attacks", 1, 20),
      toggle("hiddenCard", "Only I see how it feels"),
    ],
    moreSettings: [
      number("attack", "Its attack dice", 0, 20),
      number("stealth", "Hits to see it slip away", 1, 20),
      number("level", "Lessons that it has learned", 0, 4),
      number("abilities", "How many of those were abilities", 0, 4),
      toggle("teachAbility", "This lesson is an ability"),
    ],
  },
  survival: { ...IN_THE_WILD, icon: Tent, settings: [number("days", "Days until rescue", 1, 100), COUNTRY] },
  tracking: {
    ...IN_THE_WILD,
    icon: Footprints,
    settings: [number("headStart", "The quarry's lead", 1, 100), COUNTRY],
    moreSettings: [number("goal", "The space where it escapes", 2, 1000), ...IN_THE_WILD.moreSettings],
  },
  travel: {
    ...IN_THE_WILD,
    icon: Compass,
    settings: [number("distance", "Hexes to cross", 1, 200), COUNTRY],
    moreSettings: [optionalNumber("roundLimit", "Rounds", 1, 1000, "No limit"), ...IN_THE_WILD.moreSettings],
  },
  slicing: {
    icon: Cpu,
    settings: [DIFFICULTY, ALERTNESS],
    moreSettings: [
      optionalNumber("computeTarget", "Compute needed", 1, 100, BY_DIFFICULTY),
      optionalNumber("dataTarget", "Data that also wins", 1, 100, "None does"),
      {
        type: "lines",
        key: "passwords",
        label: "Passwords",
        help: "One on each line, for the Firewalls.",
        most: 20,
        longest: 8,
        unset: "Stock passwords",
        each: { pattern: /^[A-Za-z]{8}$/, advice: "Each password is eight letters, from A to Z." },
      },
      number("ecmAttack", "An ECM's Offence", 0, 20),
      number("ecmDefence", "An ECM's Defence", 0, 20),
      number("ecmInitiative", "An ECM's initiative dice", 0, 20),
      number("ecmHitPoints", "An ECM's Hit Points", 1, 100),
    ],
  },
};
