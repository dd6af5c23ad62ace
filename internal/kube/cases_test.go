package kube_test

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/kube"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/scrub"
	"cozy-diagnose/internal/source"
	"cozy-diagnose/internal/source/saved"
)

// caseFile is one file of testdata/cases. testdata/shared.yaml is put before it, and says how to write one.
type caseFile struct {
	Shared  yaml.Node
	Call    string
	Objects document
	Cases   []testCase
}

type testCase struct {
	Name string
	// Call replaces the file's.
	Call string
	// Patch is a JSON merge patch for the file's objects.
	Patch  document
	Events []event
	// Unread are the kinds that may not be read. What is missing of any other does not exist.
	Unread []string
	// SecretsUnread says that the release's own values could not be loaded for masking.
	SecretsUnread bool `yaml:"secretsUnread"`

	// Result is what the call returns besides problems, such as "absent" or "unknown".
	Result string
	Want   []wantedProblem
}

// document is a YAML or JSON object.
type document = map[string]any

type event struct {
	About, Reason, Message, Container, At string
	Normal                                bool
}

type wantedProblem struct {
	// Is has the object, reason, rank and impact, and then "permanent" if it is.
	Is    string
	Since string
	// Says are parts of the summary, and Advises parts of the steps. Omits is nowhere in the problem.
	Says, Advises, Omits []string
	// Commands are all the steps' commands in order, if any is given.
	Commands []string
	Causes   []wantedProblem
}

var now = time.Date(2026, time.March, 12, 10, 0, 0, 0, time.UTC)

const namespace = "apps"

func TestCases(t *testing.T) {
	shared, err := os.ReadFile("testdata/shared.yaml")
	require.NoError(t, err)
	paths, err := filepath.Glob("testdata/cases/*.yaml")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		decoder := yaml.NewDecoder(bytes.NewReader(slices.Concat(shared, text)))
		decoder.KnownFields(true)
		var file caseFile
		require.NoError(t, decoder.Decode(&file), path)
		require.NotEmpty(t, file.Cases, path)
		for _, c := range file.Cases {
			t.Run(strings.TrimSuffix(filepath.Base(path), ".yaml")+"/"+c.Name, func(t *testing.T) { runCase(t, file, c) })
		}
	}
}

func runCase(t *testing.T, file caseFile, c testCase) {
	objects := mergePatch(file.Objects, c.Patch)
	run := read.Run{
		Context: t.Context(), Source: wholeCluster{save(t, objects, c.Events), c.Unread},
		Scrubber: &scrub.Scrubber{}, Now: now, Timeout: time.Minute,
	}
	session := run.NewSession(func() {})
	session.MaskWith(func() bool { return !c.SecretsUnread })
	defer session.Close()

	function, arguments, _ := strings.Cut(cmp.Or(c.Call, file.Call), " ")
	var refs []facts.Ref
	for _, key := range strings.Fields(arguments) {
		refs = append(refs, refOf(key))
	}
	problems, result := call(t, session.Management, function, refs)
	problems = slices.DeleteFunc(problems, func(p *facts.Problem) bool { return p == nil })
	assert.Equal(t, c.Result, result)
	require.Equal(t, wantedTree(c.Want, ""), tree(problems, ""))
	checkWords(t, session.Scrubber, c.Want, problems)
}

func call(t *testing.T, api read.API, function string, refs []facts.Ref) (problems []*facts.Problem, result string) {
	ref, lastHour := refs[0], kube.Window{From: now.Add(-time.Hour), Until: now}
	switch function {
	case "Check":
		found := kube.Check(api, ref)
		return []*facts.Problem{found.OrZero()}, stateOf(found)
	case "CheckApplied":
		return kube.CheckApplied(api, refs), ""
	case "CheckLabelled":
		return kube.CheckLabelled(api, ref, namespace), ""
	case "CheckEvents":
		return []*facts.Problem{kube.CheckEvents(api, ref, lastHour)}, ""
	case "HookPods":
		return kube.HookPods(api, ref).Problems(), ""
	case "ReadBackend":
		found := kube.ReadBackend(api, ref)
		if !found.OrZero().ReadySince.IsZero() {
			return found.OrZero().Problems, "ready"
		}
		return found.OrZero().Problems, stateOf(found)
	case "RolloutOf":
		raw, err := api.GetRaw(read.KindOf(ref), ref)
		require.NoError(t, err)
		r := kube.RolloutOf(api, ref, raw)
		return nil, fmt.Sprintf("under way %t, sound %t, %d started, slowest %s", r.UnderWay, r.Sound, r.Started, r.Slowest)
	}
	require.Fail(t, "no such call", function)
	return nil, ""
}

func stateOf[T any](fact facts.Fact[T]) string {
	switch {
	case fact.IsAbsent():
		return "absent"
	case fact.IsUnknown():
		return "unknown"
	}
	return ""
}

var (
	rankNames   = map[facts.Rank]string{facts.Starting: "Starting", facts.Crashing: "Crashing", facts.CannotRun: "CannotRun"}
	impactNames = map[facts.Impact]string{facts.Tolerable: "Tolerable", facts.Degraded: "Degraded", facts.Down: "Down"}
)

func tree(problems []*facts.Problem, indent string) (text string) {
	for _, p := range problems {
		text += fmt.Sprintf("%s%s/%s %s %s %s", indent, p.Object.Kind, p.Object.Name, p.Reason, rankNames[p.Rank], impactNames[p.Impact])
		if p.Permanent {
			text += " permanent"
		}
		text += "\n" + tree(p.Causes, indent+"  ")
	}
	return text
}

func wantedTree(wanted []wantedProblem, indent string) (text string) {
	for _, want := range wanted {
		text += indent + want.Is + "\n" + wantedTree(want.Causes, indent+"  ")
	}
	return text
}

// checkWords needs both trees to have the same shape. It masks what a report would.
func checkWords(t *testing.T, scrubber *scrub.Scrubber, wanted []wantedProblem, problems []*facts.Problem) {
	for at, want := range wanted {
		p := problems[at]
		var advice string
		var commands []string
		for _, step := range p.Steps {
			advice += step.Description + "\n"
			if len(step.Kubectl) > 0 {
				commands = append(commands, commandOf(step))
			}
		}
		for _, words := range want.Says {
			assert.Contains(t, scrubber.Text(p.Summary), words, want.Is)
		}
		for _, words := range want.Advises {
			assert.Contains(t, advice, words, want.Is)
		}
		for _, words := range want.Omits {
			assert.NotContains(t, scrubber.Text(fmt.Sprintln(p.Summary, p.Evidence, advice, commands)), words, want.Is)
		}
		if want.Commands != nil {
			assert.Equal(t, want.Commands, commands, want.Is)
		}
		if want.Since != "" {
			assert.Equal(t, timeOf(want.Since), p.Since.UTC(), want.Is)
		}
		checkWords(t, scrubber, want.Causes, p.Causes)
	}
}

func commandOf(step facts.Step) string {
	if step.Target.Namespace == "" {
		return strings.Join(step.Kubectl, " ")
	}
	return "-n " + step.Target.Namespace + " " + strings.Join(step.Kubectl, " ")
}

// timeOf reads an age such as "5m ago". Anything else is the zero time.
func timeOf(age string) time.Time {
	duration, err := time.ParseDuration(strings.TrimSuffix(age, " ago"))
	if err != nil {
		return time.Time{}
	}
	return now.Add(-duration)
}

var (
	agePattern = regexp.MustCompile(`"-?\d[\dhms]* ago"`)
	groups     = map[string]string{
		"Deployment": "apps", "ReplicaSet": "apps", "StatefulSet": "apps", "DaemonSet": "apps", "Job": "batch", "CronJob": "batch",
		"StorageClass": "storage.k8s.io", "HelmRelease": "helm.toolkit.fluxcd.io",
	}
	clusterScoped = []string{"CustomResourceDefinition", "PersistentVolume", "Node", "StorageClass", "PersistentVolume"}
)

// refOf reads KIND/NAME, or KIND.GROUP/NAME for a custom kind.
func refOf(key string) facts.Ref {
	qualified, name, _ := strings.Cut(key, "/")
	kind, group, _ := strings.Cut(qualified, ".")
	ref := facts.Ref{ClusterID: facts.Management, Group: cmp.Or(group, groups[kind]), Kind: kind, Name: name}
	if !slices.Contains(clusterScoped, kind) {
		ref.Namespace = namespace
	}
	return ref
}

func headOf(ref facts.Ref) document {
	version := schema.GroupVersion{Group: ref.Group, Version: cmp.Or(read.KindOf(ref).Version, "v1")}
	return document{"apiVersion": version.String(), "kind": ref.Kind, "metadata": document{
		"namespace": ref.Namespace, "name": ref.Name, "generation": 1, "creationTimestamp": "2h ago",
	}}
}

func (e event) asObject(name string) document {
	about, eventType, at := refOf(e.About), "Warning", cmp.Or(e.At, "1m ago")
	if e.Normal {
		eventType = "Normal"
	}
	involved := document{"apiVersion": headOf(about)["apiVersion"], "kind": about.Kind, "namespace": about.Namespace, "name": about.Name}
	if e.Container != "" {
		involved["fieldPath"] = "spec.containers{" + e.Container + "}"
	}
	return mergePatch(headOf(refOf("Event/"+name)), document{
		"metadata": document{"creationTimestamp": at}, "involvedObject": involved,
		"type": eventType, "reason": e.Reason, "message": e.Message, "firstTimestamp": at, "lastTimestamp": at,
	})
}

func save(t *testing.T, objects document, events []event) *saved.Store {
	// Input that has a Node and no release is refused, as a tenant's.
	items := []document{headOf(refOf("HelmRelease/shop"))}
	for _, key := range slices.Sorted(maps.Keys(objects)) {
		items = append(items, mergePatch(headOf(refOf(key)), objects[key].(document)))
	}
	for at, e := range events {
		items = append(items, e.asObject(fmt.Sprint("event-", at)))
	}
	text, err := json.Marshal(document{"apiVersion": "v1", "kind": "List", "items": items})
	require.NoError(t, err)
	text = agePattern.ReplaceAllFunc(text, func(age []byte) []byte {
		return fmt.Appendf(nil, "%q", timeOf(strings.Trim(string(age), `"`)).Format(time.RFC3339))
	})
	store, err := saved.Parse(saved.Management, "case", bytes.NewReader(text))
	require.NoError(t, err)
	return store
}

// mergePatch returns a patched copy, as RFC 7386 has it: null removes, and a list replaces.
func mergePatch(original, patch document) document {
	merged := document{}
	maps.Copy(merged, original)
	for key, value := range patch {
		switch value := value.(type) {
		case nil:
			delete(merged, key)
		case document:
			before, _ := merged[key].(document)
			merged[key] = mergePatch(before, value)
		default:
			merged[key] = value
		}
	}
	return merged
}

// wholeCluster takes saved objects for all that there is, so that a case need not save what does not concern it.
type wholeCluster struct {
	*saved.Store
	unread []string
}

func (w wholeCluster) Get(ctx context.Context, kind source.Kind, namespace, name string) ([]byte, error) {
	if slices.Contains(w.unread, kind.Name) {
		return nil, source.ErrForbidden
	}
	raw, err := w.Store.Get(ctx, kind, namespace, name)
	if errors.Is(err, source.ErrNotSaved) {
		return nil, source.ErrNotFound
	}
	return raw, err
}

func (w wholeCluster) List(ctx context.Context, query source.Query, each func([]byte) error) error {
	if slices.Contains(w.unread, query.Kind.Name) {
		return source.ErrForbidden
	}
	if err := w.Store.List(ctx, query, each); !errors.Is(err, source.ErrNotSaved) {
		return err
	}
	return nil
}
