"""Variants of a working request. Wholly random requests seldom get past validation; these reach the rules."""

import copy

_TEXTS = ["", " ", "0", "x", "<b>&{0}%s\\", "\x00", "a\r\nb", "=1+1", "ß²٣İ", "星の船", "שלום", "🚀", "\u202e\u0301"]
_DEPTH = 2


class Edges:
    def __init__(self, schemas, chance):
        self._schemas, self._chance = schemas, chance

    def vary(self, request, schema):
        """Return a copy with one to three fields dropped, repeated, or set to a value at the edge of their schema."""
        request = copy.deepcopy(request)
        for _ in range(self._chance.choice((1, 1, 2, 3))):
            words = sorted(set(_words_in(request)))
            holder, properties = self._chance.choice(list(self._objects(request, schema)))
            if not properties:
                continue
            name, way = self._chance.choice(list(properties)), self._chance.random()
            if name in holder and way < 0.2:
                del holder[name]
            elif isinstance(holder.get(name), list) and holder[name] and way < 0.6:
                holder[name].append(copy.deepcopy(self._chance.choice(holder[name])))
            else:
                holder[name] = self._value(properties[name], words, _DEPTH)
        return request

    def _resolved(self, schema):
        return self._schemas[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema

    def _objects(self, value, schema):
        schema = self._resolved(schema)
        if isinstance(value, list):
            for item in value:
                yield from self._objects(item, schema.get("items", {}))
        elif isinstance(value, dict):
            if "@type" in value:
                schema = self._schemas.get(value["@type"], {})
            properties = schema.get("properties", {})
            yield value, {name: field for name, field in properties.items() if name != "table"}
            for name, item in value.items():
                if name in properties:
                    yield from self._objects(item, properties[name])

    def _value(self, schema, words, depth):
        schema, choose = self._resolved(schema), self._chance.choice
        if "enum" in schema:
            return choose(schema["enum"])
        match schema["type"]:
            case "boolean":
                return choose((True, True, False))
            case "integer" | "number":
                low, high = schema.get("minimum", -(2**31)), schema.get("maximum", 2**31 - 1)
                return choose((low, high, *(min(max(small, low), high) for small in (0, 1, 2))))
            case "string":
                longest = choose("W星🚀") * min(schema.get("maxLength", 200), 2000)
                return choose(words) if words and self._chance.random() < 0.5 else choose([*_TEXTS, longest, longest])
            case "array":
                return [self._value(schema["items"], words, depth) for _ in range(choose((0, 1, 1, 2)))]
        if isinstance(values := schema.get("additionalProperties"), dict):
            return {choose([*words, *_TEXTS]): self._value(values, words, depth)}
        properties = schema.get("properties", {})
        extra = self._chance.sample(list(properties), min(len(properties), depth))
        names = dict.fromkeys([*schema.get("required", ()), *extra])
        return {name: self._value(properties[name], words, max(depth - 1, 0)) for name in names}


def _words_in(value):
    """The request's own ids and names, so that a variant can point one thing at another."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _words_in(item)
