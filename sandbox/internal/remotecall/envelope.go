package remotecall

import (
	"fmt"

	"github.com/fxamacker/cbor/v2"
)

// The parent's call and its reply travel as items too: as CBOR's structs, they would take a tenth of a small call's time.

// flatten gives the request, the method, the result's fields, whether its shape is open, and the arguments.
func (r *callRequest) flatten() values {
	flat := make(values, 0, 64+len(r.Arguments)).with(kindString, []byte(r.Request)).with(kindString, []byte(r.Method))
	for _, field := range r.Result.Fields {
		flat = flat.with(kindKey, []byte(field))
	}
	return append(flat.with(kindOfBoolean(r.Result.Open), nil), r.Arguments...)
}

// parseCall checks nothing, since the parent wrote flat.
func parseCall(flat values) *callRequest {
	request, _ := flat.take()
	method, _ := flat.take()
	r := &callRequest{Request: string(request.Data), Method: string(method.Data)}
	next, _ := flat.take()
	for ; next.Kind == kindKey; next, _ = flat.take() {
		r.Result.Fields = append(r.Result.Fields, string(next.Data))
	}
	r.Result.Open, r.Arguments = next.Kind == kindTrue, flat
	return r
}

// flatten gives Fit, whose Data is the failure if there is one, and the result.
func (r reply) flatten() (flat values, err error) {
	var failed []byte
	if r.Failure != nil {
		failed, err = cbor.Marshal(r.Failure)
	}
	return append(make(values, 0, 2+len(r.Result)).with(kindOfBoolean(r.Fit), failed), r.Result...), err
}

func parseReply(flat values) (reply, error) {
	head, ok := flat.take()
	if !ok {
		return reply{}, errGarbled
	}
	r := reply{Fit: head.Kind == kindTrue, Result: flat}
	if len(head.Data) > 0 {
		if err := cbor.Unmarshal(head.Data, &r.Failure); err != nil {
			return reply{}, fmt.Errorf("%w: %w", errGarbled, err)
		}
	}
	return r, nil
}
