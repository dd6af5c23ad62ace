package provider

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/kube"
	"cozy-diagnose/internal/read"
)

type partObject struct {
	Metadata metav1.ObjectMeta `json:"metadata"`
	Status   struct {
		read.BothStyles
		FailureMessage string `json:"failureMessage"`
	} `json:"status"`
}

// ReadPart reads any object that a Cluster refers to.
func (t *Reader) ReadPart(ref facts.Ref) facts.Fact[facts.Part] {
	if ref.IsZero() {
		return facts.Fact[facts.Part]{}
	}
	return facts.Map(read.Get[partObject](t.Management, ref), func(object *partObject) facts.Part {
		meta := object.Metadata
		return facts.Part{
			Ref: ref, DeletedAt: read.DeletedAt(&meta), Finalizers: meta.Finalizers,
			Failing: failing(object.Status.BothStyles), FailureMessage: object.Status.FailureMessage,
			ManagedElsewhere: metav1.HasAnnotation(meta, clusterv1.ManagedByAnnotation),
		}
	})
}

// readUnreadyPart also reads the object's Events, the only place where some providers put their errors.
func (t *Reader) readUnreadyPart(ref facts.Ref) facts.Fact[facts.Part] {
	return facts.Map(t.ReadPart(ref), func(part facts.Part) facts.Part {
		hasMessage := slices.ContainsFunc(part.Failing, func(c facts.Condition) bool { return c.Message != "" })
		if !hasMessage && part.FailureMessage == "" && !part.ManagedElsewhere {
			part.Warning = kube.LastWarning(t.Management, ref)
		}
		return part
	})
}

// ReadInfrastructure reads the Cluster's infrastructure object, and whether it only waits for the control plane.
func (t *Reader) ReadInfrastructure() {
	cluster := t.Facts.Cluster.OrZero()
	t.Facts.Infrastructure = t.readUnreadyPart(cluster.InfraRef)
	if t.Facts.Infrastructure.IsAbsent() {
		return
	}
	part := t.Facts.Infrastructure.OrZero()
	silent := len(part.Failing) == 0 && part.FailureMessage == ""
	saysWaiting := slices.ContainsFunc(append(part.Failing, cluster.InfraReady), func(c facts.Condition) bool {
		return awaitsControlPlane(c.Reason)
	})
	// A hosted control plane's provider gives the infrastructure its address, and may set it ready too.
	t.Facts.InfraFollows = saysWaiting || t.usesKamaji() && (part.ManagedElsewhere || silent)
}
