// An actor's data. It reaches every browser, so it holds only what a spectator sees.
const { NumberField, SchemaField, StringField, BooleanField } = foundry.data.fields;

export const BARS = ["first", "second"] as const;

function barField() {
  const figure = () => new NumberField({ required: true, nullable: false, integer: true, initial: 0 });
  return new SchemaField({ value: figure(), max: figure() });
}

function pieceSchema() {
  return {
    /** The id of the piece's record, or of its scene if it has none. It is empty for an actor made by hand. */
    recordId: new StringField({ required: true }),
    /** The piece's id in that scene, if it has no record of its own. */
    pieceId: new StringField({ required: true }),
    /** Whether the record has been hidden or deleted at the table. */
    isGone: new BooleanField(),
    bars: new SchemaField({ first: barField(), second: barField() }),
  };
}

export class PieceModel extends foundry.abstract.TypeDataModel<ReturnType<typeof pieceSchema>, Actor.Implementation> {
  static override defineSchema() {
    return pieceSchema();
  }
}
