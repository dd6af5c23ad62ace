package scenario

import (
	"time"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// The kinds of Source.
const (
	HelmChart        = "HelmChart"
	OCIRepository    = "OCIRepository"
	ExternalArtifact = "ExternalArtifact"
)

// repositoryName is the HelmRepository of every HelmChart.
const repositoryName = "wholesale"

// Source is where a release's chart comes from.
type Source struct {
	Kind, Namespace, Name string
	Missing               bool
	// Reason and Message are set if it has been failing since the release was created.
	Reason, Message string
}

// UseHelmChart switches the release from chartRef to a chart template, and so to a generated HelmChart.
func (r *Release) UseHelmChart() *Release {
	r.Source = Source{Kind: HelmChart, Namespace: r.Namespace, Name: r.Namespace + "-" + r.Name}
	return r
}

func (s Source) digest() string { return digest(s.Namespace + "/" + s.Name) }

type sourceSpec struct {
	URL       string                                `json:"url,omitempty"`
	Chart     string                                `json:"chart,omitempty"`
	Version   string                                `json:"version,omitempty"`
	SourceRef *helmv2.CrossNamespaceObjectReference `json:"sourceRef,omitempty"`
	Interval  string                                `json:"interval,omitempty"`
}

type sourceStatus struct {
	ObservedGeneration int64              `json:"observedGeneration,omitempty"`
	Artifact           *artifact          `json:"artifact,omitempty"`
	Conditions         []metav1.Condition `json:"conditions"`
}

type artifact struct {
	Digest         string      `json:"digest"`
	Revision       string      `json:"revision"`
	Path           string      `json:"path"`
	URL            string      `json:"url"`
	LastUpdateTime metav1.Time `json:"lastUpdateTime"`
}

// addSource adds the release's source, and points the HelmRelease at it.
func (o *objects) addSource(r *Release, release *helmv2.HelmRelease) {
	s := r.Source
	var spec sourceSpec
	if s.Kind == HelmChart {
		repository := helmv2.CrossNamespaceObjectReference{Kind: "HelmRepository", Name: repositoryName}
		spec = sourceSpec{Chart: r.Chart, Version: r.Version, SourceRef: &repository, Interval: "5m"}
		release.Spec.Chart = &helmv2.HelmChartTemplate{Spec: helmv2.HelmChartTemplateSpec{Chart: r.Chart, Version: r.Version, SourceRef: repository}}
		release.Status.HelmChart = s.Namespace + "/" + s.Name
	} else {
		release.Spec.ChartRef = &helmv2.CrossNamespaceSourceReference{Kind: s.Kind, Name: s.Name}
		if s.Namespace != r.Namespace {
			release.Spec.ChartRef.Namespace = s.Namespace
		}
	}
	if s.Kind == OCIRepository {
		spec = sourceSpec{URL: "oci://example.org/charts/" + r.Chart, Interval: "5m"}
	}
	if s.Missing || o.sources[s] {
		return
	}
	o.sources[s] = true

	age := platformAge
	if s.Reason != "" {
		age = r.Age
	}
	o.add(kind{"source.toolkit.fluxcd.io/v1", s.Kind}, &custom[sourceSpec, sourceStatus]{
		o.metaIn(s.Namespace, s.Name, age, nil), spec, o.sourceStatus(s, age),
	})
}

// addRepository adds the HelmRepository. It has no index if indexAge is zero, and cannot fetch one if failure is set.
func (w *World) addRepository(namespace string, indexAge time.Duration, failure string) {
	w.extend(ManagementServer, func(o *objects) {
		s := Source{Kind: "HelmRepository", Namespace: namespace, Name: repositoryName}
		var status sourceStatus
		if indexAge > 0 {
			status = o.sourceStatus(s, indexAge)
		}
		if failure != "" {
			s.Reason, s.Message = "Failed", failure
			status.Conditions = o.sourceStatus(s, stuck).Conditions
		}
		o.add(kind{"source.toolkit.fluxcd.io/v1", s.Kind}, &custom[sourceSpec, sourceStatus]{
			o.metaIn(namespace, s.Name, platformAge, nil), sourceSpec{URL: "https://example.org/charts", Interval: "24h"}, status,
		})
	})
}

func (o *objects) sourceStatus(s Source, age time.Duration) sourceStatus {
	if s.Reason != "" {
		return sourceStatus{Conditions: []metav1.Condition{
			o.condition(conditionReady, metav1.ConditionFalse, s.Reason, s.Message, age),
			o.condition("FetchFailed", metav1.ConditionTrue, s.Reason, s.Message, age),
		}}
	}
	path := s.Namespace + "/" + s.Name + ".tgz"
	return sourceStatus{
		ObservedGeneration: 1,
		Artifact: &artifact{
			Digest: s.digest(), Revision: "latest@" + s.digest(), Path: path, URL: "http://artifacts.example.org/" + path, LastUpdateTime: o.ago(age),
		},
		Conditions: []metav1.Condition{o.condition(conditionReady, metav1.ConditionTrue, "Succeeded", "stored artifact", age)},
	}
}
