// tsc rejects each of these, or reports a comment that is not needed.
import { apply, applyLater, echo, echoTree, entry, impossible, math, page } from 'host';

// @ts-expect-error a string among numbers
math.sum(1, '2');
// @ts-expect-error too few arguments
math.divide(1);
// @ts-expect-error not awaited
page({}).items;
// @ts-expect-error may be null
entry().next.id;
// @ts-expect-error may be absent
entry().note.length;
// @ts-expect-error tagged "-"
entry().Secret;
// @ts-expect-error a Date
entry().at.toUpperCase();
// @ts-expect-error fields are missing
echo({ id: '1' });
// @ts-expect-error not a tree all the way down
echoTree({ a: { b: 1 } });
// @ts-expect-error only an Async function waits for a callback
apply(async () => '');
// @ts-expect-error the wrong result
applyLater(async (n) => n);
// @ts-expect-error nothing converts to a complex128
impossible(1);
