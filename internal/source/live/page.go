package live

import (
	"errors"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"cozy-diagnose/internal/source"
)

// page is one reply to a list. Its items are slices of that reply.
type page struct {
	items        [][]byte
	continuation string
}

// span is where a JSON value lies in its input, so that it need not be copied.
type span struct{ start, end int64 }

// UnmarshalJSONFrom implements json.UnmarshalerFrom.
func (s *span) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	value, err := decoder.ReadValue()
	s.end = decoder.InputOffset()
	s.start = s.end - int64(len(value))
	return err
}

func splitPage(body []byte) (page, error) {
	var list struct {
		Kind     string `json:"kind"`
		Metadata struct {
			Continue string `json:"continue"`
		} `json:"metadata"`
		Items []span `json:"items"`
	}
	if source.Decode(body, &list) != nil || !strings.HasSuffix(list.Kind, "List") {
		return page{}, errors.New("the reply is not a Kubernetes list")
	}
	split := page{items: make([][]byte, len(list.Items)), continuation: list.Metadata.Continue}
	for i, item := range list.Items {
		split.items[i] = body[item.start:item.end]
	}
	return split, nil
}
