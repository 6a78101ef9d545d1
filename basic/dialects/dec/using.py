"""PRINT USING."""

from collections.abc import Iterator
from typing import Any

from basic.errors import BasicError, Code, pointing_at
from basic.interpreter.interpreter import Interpreter
from basic.keywords.define import operator
from basic.numbers.dec.text import decimal, rounded, write
from basic.patterns import lazy_pattern
from basic.printhead import PrintHead
from basic.syntax import nodes
from basic.syntax.vocabulary import NUMBER, STRING, unevaluated

FIELD = lazy_pattern(r"(!|\\ *\\|(?:(?:\*\*|\$\$|#)(?:,*#|,(?=\.))*(?:\.#*)?|\.#+)(?:\^\^\^\^)?-?)")


@operator("USING", STRING, repeated=(unevaluated(),), also=("PRINT USING",))
def using(basic: Interpreter, head: PrintHead, text: str, values: Iterator[nodes.Expression]) -> None:
    r"""PRINT USING "format", value [, value]...

    Prints values in a format's fields. For numbers, # is a digit, with . and , where wanted, $$ or ** in
    front, ^^^^ for an exponent and - at the end for the sign. For strings, ! is one character and \  \ as
    many as it is wide. With values left over, the format starts again on a new row.
    > PRINT USING "\  \OWES $$#,###.##","ADA",1234.5
    ADA OWES  $1,234.50
    """
    pieces, count = FIELD.split(text), 0
    texts, fields = pieces[::2], pieces[1::2]
    for count, node in enumerate(values, 1):
        if not fields:
            raise BasicError(Code.ILLEGAL_FUNCTION_CALL, "the format has no field for a value", node.column)
        index = (count - 1) % len(fields)
        if count > 1 and not index:
            basic.journal.once(head.line, texts[-1])
        basic.journal.once(head.text, texts[index])
        with pointing_at(node.column):
            is_string = fields[index][0] in "!\\"
            value = basic.evaluator.value(
                node, STRING if is_string else NUMBER, f"the value for {fields[index]}"
            )
        width = len(fields[index])
        basic.journal.once(
            head.text, value[:width].ljust(width) if is_string else _number(value, fields[index])
        )
    head.text(texts[count and (count - 1) % len(fields) + 1])


def _number(value: Any, field: str) -> str:
    has_closing_sign, has_exponent = field.endswith("-"), "^" in field
    before, point, after = field.rstrip("^-").partition(".")
    sign = "-" * (value < 0 and not has_closing_sign)
    digits, exponent = decimal(abs(value)) if value else ("", 0)
    ending = ""
    if has_exponent:
        places = max(len(before.replace(",", "")) - len(sign), 0)
        digits, exponent = rounded(digits, exponent, places + len(after)) if value else ("", places)
        ending = f"E{exponent - places: 03d}"
    elif value:
        count = exponent + len(after) + 1  # with one digit more, to round by
        digits = str((int(digits.ljust(count, "0")[: max(count, 0)] or 0) + 5) // 10)
    whole, part = divmod(int(digits or 0), 10 ** len(after))
    fraction = str(part).zfill(len(after))[: len(after)]
    lead = sign + "$" * before.startswith("$")
    lead += format(whole, "," if "," in before else "") if whole or len(lead) < len(before) else ""
    if len(lead) > len(before):
        return f"%{write(value)} "
    closing = ("-" if value < 0 else " ") * has_closing_sign
    return (
        lead.rjust(len(before), "*" if before.startswith("*") else " ") + point + fraction + ending + closing
    )
