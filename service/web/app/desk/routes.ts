// The table's routes that several screens call.

export const RECORD = "tables/{tableId}/records/{recordId}";
export const EVENTS = "tables/{tableId}/events";
