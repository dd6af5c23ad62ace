package live

import (
	"errors"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	metainternalversion "k8s.io/apimachinery/pkg/apis/meta/internalversion"
	"k8s.io/apimachinery/pkg/runtime"

	"cozy-diagnose/internal/source"
)

// span is where a JSON value lies in its input, so that it need not be copied.
type span struct{ start, end int64 }

func (s *span) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	value, err := decoder.ReadValue()
	s.end = decoder.InputOffset()
	s.start = s.end - int64(len(value))
	return err
}

// splitPage cuts one reply to a list into its items, which stay slices of that reply.
func splitPage(body []byte) (*metainternalversion.List, error) {
	var list struct {
		Kind     string `json:"kind"`
		Metadata struct {
			Continue string `json:"continue"`
		} `json:"metadata"`
		Items []span `json:"items"`
	}
	if source.Decode(body, &list) != nil || !strings.HasSuffix(list.Kind, "List") {
		return nil, errors.New("the reply is not a Kubernetes list")
	}
	page := &metainternalversion.List{Items: make([]runtime.Object, len(list.Items))}
	page.Continue = list.Metadata.Continue
	for i, item := range list.Items {
		page.Items[i] = &runtime.Unknown{Raw: body[item.start:item.end]}
	}
	return page, nil
}

func bytesOf(item runtime.Object) []byte { return item.(*runtime.Unknown).Raw }
