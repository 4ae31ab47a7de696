"""Plain words for the parts of a model and for their commonest features. Any other feature goes by its name."""

import re

LOG_ODDS = (
    "Scores are log-odds, ln(p / (1 − p)) for a probability p: 0 is an even chance, +2 is 0.88 and −2 is 0.12. "
    "A term above 0 speaks for the value, and one below 0 against it."
)
ROLES = {
    "reader": "a pretrained model that answers questions",
    "cues": "the wording and place of the mention",
    "words": "the words that the template lists for a slot",
    "judge": "the value as a whole, among the other slots",
    "rivals": "the competition between values",
    "prior": "where every candidate starts",
    "ceiling": "the limits on how sure a sentence can be",
    "topic": "what the document is about",
    "cue rules": "the built-in rules on wording",
    "wording": "the words around and between the two names",
    "encoder": "what the known facts taught about the sense of those words",
    "doubts": "signs that a name is the wrong one",
    "coreference": "whom a pronoun stands for",
    "features": "what the known facts taught about wording",
    "tree": "what the known facts taught about grammar",
    "comparison": "how the date stands among the pair's other dates",
}

# {word} is what follows the = or the :, and {stem} is the same where only a word's first letters are kept.
_OF_A_MENTION = {
    "score": "its score for these words",
    "within": "how surely its answer takes in these words",
    "sure": "how far it is beyond doubt",
    "best in the passage": "how sure it is that the passage has an answer",
    "score for ": "it also takes these words for the answer to {word}",
    "asked": "it was asked about this passage",
    "not asked": "it was not asked about this passage",
    "vector of the first word": "the sense of the first word in its context",
    "vector of the last word": "the sense of the last word in its context",
    "unstated": "the head start of “not stated”",
    "zero": "the starting score of a zero that no sentence states",
    "sum": "it is a sum of numbers in the sentence",
    "largest_of_its_kind=True": "it is the largest of the numbers that count the same thing",
    "largest_of_its_kind=False": "a larger number counts the same thing",
    "main_year=True": "it is in the year that the documents name most",
    "main_year=False": "it is not in the year that the documents name most",
    "byline_over_a_day": "it is the date in the byline, and the story gives an earlier day",
    "day_under_a_byline": "it is the first recent day that the story gives after its byline",
    "moved_to_main_year": "it gives no year, and was put in the one that the documents name most",
    "among_the_days": "it is near the other days that the documents name",
    "days_before_it=0": "it is the first of the days that the documents name",
    "days_before_it=": "the number of earlier days that are named is about {word}",
    "days_after_it=0": "it is the last of the days that the documents name",
    "days_after_it=": "the number of later days that are named is about {word}",
    "gap_before=": "the gap in days since the last day named is about {word}",
    "gap_after=": "the gap in days until the next day named is about {word}",
    "counts=": "the number goes with “{stem}”",
    "counts_people=True": "the number counts people",
    "counts_people=False": "the number counts something other than people",
    "stem=": "it goes with “{stem}”",
    "sentence_has=": "the sentence has “{stem}”",
    "verb=": "the sentence has the verb “{word}”",
    "before=": "“{word}” comes shortly before",
    "after=": "“{word}” comes shortly after",
    **dict.fromkeys(["before_1=<edge>", "after_1=<edge>"], "it is at the edge of its sentence"),
    "before_1=": "“{word}” comes just before",
    "after_1=": "“{word}” comes just after",
    **dict.fromkeys(["word=", "head="], "it has the word “{word}”"),
    "text=": "it reads “{word}”",
    "type=span": "only a voter proposed these words",
    "type=": "it is a mention of type {word}",
    "head_is=no name": "its main word is in no name",
    "head_is=": "its main word is in a name of type {word}",
    "entity=": "the parser's type for it is “{word}”",
    "tag=": "its part of speech is {word}",
    "role=": "its role in the grammar is {word}",
    "case=": "it is in {word} case",
    "length=": "its length in words is {word}",
    "gazetteer=": "the list of places has it as: {word}",
    "names=0": "it takes in no name",
    "names=1": "it takes in one name",
    "names=2": "it takes in several names",
    "has_digit": "it has a digit",
    "title": "it is in the title",
    "dateline": "it is in the dateline",
    "value_in_title": "a title has the value",
    "title_has_first_word": "a title has its first word",
    **dict.fromkeys(["sentence=0", "sentence=1"], "it is at the start of its document"),
    "sentence=": "about {word} sentences come before it",
    "first_seen=0": "it is the first value of its type in the documents",
    "first_seen=1": "it is the second value of its type in the documents",
    "key_here=own": "the sentence has this event's key",
    "key_here=other": "the sentence has another event's key",
    "before_key=own": "this event's key comes just after",
    "aside=earlier": "its clause is dated well before the event",
    "aside=another": "its clause tells of an earlier event of the same kind",
    "aside=compared": "it is in a comparison, or is set apart from the story",
    "does=": "it is the one that does “{stem}”",
    "undergoes=": "it is the object of “{stem}”",
    "to=": "it follows “{stem} to”",
    "from=": "it follows “{stem} from”",
    "has_object=": "it owns the object of “{stem}”",
    "only_a=": "it only repeats “{stem}” of a question",
    "first_about=": "far down, the document first comes to {word} here",
    "amount_of_something": "the text says what it is the amount of",
    "amount_of=": "it is the amount of “{stem}”",
    "in_key": "it is part of an event's key",
    **{
        f"{reading}:{cue}=": f"{said}, the documents {verb} “{{stem}}”"
        for reading, said in (("unstated", "as a sign of “not stated”"), ("zero", "as a sign of a zero"))
        for cue, verb in (("affirms", "say"), ("denies", "deny"), ("withholds", "withhold"))
    },
}
_OF_A_VALUE = {
    "log_odds": "the chance that its mentions and inferences give it",
    "read_log_odds": "the chance that its mentions alone give it",
    "share": "its share among all the slot's mentions",
    "over_unstated": "its lead over “not stated”",
    "unstated": "the chance that the slot is not stated",
    "unstated:": "the chance that {word} is not stated",
    "best_rival": "the strength of the best other value",
    "best_reading": "the strength of its best mention",
    "readings": "how many mentions give it",
    "spelled_out": "how far it is stated and not inferred",
    "spelled_so": "how often it is spelled just so",
    "stories": "how many documents the event has",
    "stories_with_it": "how many of the documents give it",
    "implied_by_total": "it follows from a stated total",
    "implied_by_other_side": "it follows from the other slots of a sum",
    "implied_by_gazetteer": "it follows from the list of places",
    "implied_by_records": "it follows from the known records",
    "implied_rival": "another value follows from the other slots",
    "also:": "it may also be the value of {word}",
    "same_mention:": "{word} claims the same mention",
    "likelier_elsewhere": "how well it fits another slot",
    "contested": "which values' mentions other slots claim",
    "others_in_sentence": "other slots' values in its sentence",
    "others_in_story": "other slots' values in its document",
    "others_stated": "how many of the other slots are stated",
    "first_sentence": "how late its first mention comes",
    "best_sentence": "how late its best mention comes",
    "behind_best": "how far it trails the best value",
    "only_proposed": "only a voter proposed its words",
    "of_its_type": "a mention of it has the slot's type",
    "usual": "how common it is in the known records",
    "usual_with:": "how well it goes with {word} in the known records",
    "above_rivals": "it is the highest of the likely numbers",
    "beyond_sure": "free text is less certain than its mentions make it seem",
    "size": "the size of the number",
    "words": "its length in words",
}
_BY_PART = {"judge": _OF_A_VALUE}
_OF_ANY_FEATURE = {"tree": "its parse has “{}”", "cue rules": "the rule “{}”"}  # theirs are bare words
REST = "its other features"


def meaning_of(part: str, feature: str) -> str:
    if feature == "bias":
        return "the starting score"
    if is_rest(feature):
        return feature
    if part in _OF_ANY_FEATURE:
        return _OF_ANY_FEATURE[part].format(feature)
    known = _BY_PART.get(part, _OF_A_MENTION)
    kind, sign, word = feature.partition(next((sign for sign in ("=", ":") if sign in feature), " for "))
    wording = known.get(feature) or known.get(kind + sign)
    stem = f"{word}…" if re.fullmatch("[a-z]{4}", word) else word
    return wording.format(word=word, stem=stem) if wording else feature


def is_rest(feature: str) -> bool:
    """Does this term stand for all of a voter's lighter features?"""
    return feature.endswith(" other features")
