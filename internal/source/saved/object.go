package saved

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"cozy-diagnose/internal/source"
)

type groupKind struct{ group, name string }

func groupKindOf(kind source.Kind) groupKind { return groupKind{kind.Group, kind.Name} }

func (k groupKind) kind() source.Kind { return source.KindOf(k.group, "", k.name) }

type reference source.Reference

func (r reference) groupKind() groupKind { return groupKind{source.Reference(r).Group(), r.Kind} }

// identity is the key by which duplicates are found.
type identity struct {
	kind            groupKind
	namespace, name string
}

// object is one Kubernetes object as the API server would return it.
type object struct {
	identity
	uid, resourceVersion string
	labels               map[string]string
	latest               time.Time
	json                 []byte
	// owners are the kinds of its owners, unless it is being deleted and may have outlived them.
	owners                []groupKind
	isDeleting, hasStatus bool

	// inList is set for an item of a List or a sequence.
	inList bool
	file   string
	line   int
}

func newObject(top fields, line int) (*object, error) {
	kind, err := kindOf(top, line)
	if err != nil {
		return nil, err
	}
	metadata, _ := top.child("metadata")
	o := &object{
		identity:        identity{kind: groupKindOf(kind), name: metadata.text("name")},
		resourceVersion: strings.Trim(string(metadata["resourceVersion"]), `"`),
		line:            line,
	}
	if !kind.ClusterScoped {
		o.namespace = metadata.text("namespace")
	}
	switch {
	case o.name == "":
		return nil, damaged.at(line, "this object has no metadata.name: it is incomplete or was cut short")
	case o.namespace == "" && kind.Resource != "" && !kind.ClusterScoped:
		return nil, damaged.at(line, "this %s has no metadata.namespace: it is incomplete or was cut short", kind.Name)
	case metadata["labels"] != nil && json.Unmarshal(metadata["labels"], &o.labels) != nil:
		return nil, damaged.at(line, "this object's metadata.labels are not all strings")
	case kind.Is(source.Secret) && !foldStringData(top):
		return nil, damaged.at(line, "this Secret's data or stringData is not a map of strings")
	}
	o.isDeleting, o.uid = metadata.text("deletionTimestamp") != "", metadata.text("uid")
	o.hasStatus = len(top["status"]) > len("null")
	var owners []reference
	if !o.isDeleting && json.Unmarshal(metadata["ownerReferences"], &owners) == nil {
		for _, owner := range owners {
			o.owners = append(o.owners, owner.groupKind())
		}
	}
	o.latest = latestIn(top, metadata, kind)
	delete(metadata, "managedFields")
	top["metadata"] = encode(metadata)
	o.json = encode(top)
	return o, nil
}

func kindOf(top fields, line int) (source.Kind, error) {
	apiVersion, name := top.text("apiVersion"), top.text("kind")
	group, version, grouped := strings.Cut(apiVersion, "/")
	if !grouped {
		group, version = "", apiVersion
	}
	var err error
	switch {
	case name == "":
		err = unrecognised.at(line, "this object has no kind: it was cut short, or is not a Kubernetes object")
	case version == "":
		err = unrecognised.at(line, "this object has no apiVersion: it was cut short, or is not a Kubernetes object")
	case group == "" && name == "Status":
		err = noOutput.at(line, "this is an error from the API server, so objects are missing; put that right and %s", saveAgain)
	case group == "" && name == "Config":
		err = otherDocument.at(line, "this is a kubeconfig, not the output of kubectl get -o yaml")
	case group == "meta.k8s.io":
		err = damaged.at(line, "this is a table or metadata without its objects; %s", saveAgain)
	}
	return source.KindOf(group, version, name), err
}

func foldStringData(secret fields) (ok bool) {
	if secret["stringData"] == nil {
		return true
	}
	var plain map[string]string
	data, ok := secret.child("data")
	if !ok || json.Unmarshal(secret["stringData"], &plain) != nil {
		return false
	}
	delete(secret, "stringData")
	if len(plain) == 0 {
		return true
	}
	if data == nil {
		data = fields{}
	}
	for key, value := range plain {
		data[key] = quoted(base64.StdEncoding.EncodeToString([]byte(value)))
	}
	secret["data"] = encode(data)
	return true
}

func encode(object fields) []byte {
	encoded, _ := json.Marshal(object, json.Deterministic(true)) // every value was validated when it was read
	return encoded
}

func (o *object) is(kind source.Kind) bool { return o.kind == groupKindOf(kind) }

func (o *object) String() string { return printable(o.kind.name + " " + o.name) }

// decoded decodes as much of the object as fits T. Errors are left for the collector that reads it to report.
func decoded[T any](o *object) (into T) {
	_ = source.Decode(o.json, &into)
	return into
}

// supersedes reports whether o is the newer of two duplicates. The order is total, so that of the files never matters.
func (o *object) supersedes(other *object) bool {
	return cmp.Or(
		cmp.Compare(len(o.resourceVersion), len(other.resourceVersion)),
		cmp.Compare(o.resourceVersion, other.resourceVersion),
		o.latest.Compare(other.latest),
		bytes.Compare(o.json, other.json),
	) > 0
}
