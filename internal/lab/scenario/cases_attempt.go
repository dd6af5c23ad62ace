package scenario

import (
	"fmt"
	"slices"
	"time"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

var _ = register(attemptScenarios)

// attemptScenarios are errors whose outer words, or whose condition, would lead to the wrong advice.
func attemptScenarios() []Scenario {
	return slices.Concat(misleadingMessageScenarios(), secondErrorScenarios(), registryScenarios())
}

const storageUnread = "Could not determine release state: failed to retrieve last release from storage: query: failed to query with labels: "

func misleadingMessageScenarios() []Scenario {
	failing := func(name, message string, want Want) Scenario {
		return flux(name, func(_ *World, r *Release) Want {
			r.Fail(stuck, Failure{Error: message}).GiveUp()
			return want
		})
	}
	remote := func(name, message string, want Want) Scenario {
		return flux("remote-cluster-"+name, func(w *World, r *Release) Want {
			w.deployRemotely(r)
			r.Create(stuck).Await(stuck, "StateError", storageUnread+message)
			return want.blaming(RemoteLogin)
		})
	}
	return []Scenario{
		failing("builtin-kind-of-dotted-group-is-invalid", `NetworkPolicy.networking.k8s.io "floor" is invalid: spec.policyTypes[0]: Unsupported value: "Both"`,
			stillRefused().without("CRD").notAdvising("CRD")).against("A group with a dot belongs to a CRD."),
		failing("etcd-has-no-leader", `cannot patch "floor" with kind Service: etcdserver: no leader`,
			blocked("ReleaseFailed").advising("readyz", "--reset").notAdvising(changeTheValues)).against("An object that cannot be patched is refused."),
		failing("aggregated-api-is-down", "could not get apiVersions from Kubernetes: unable to retrieve the complete list of server APIs: "+
			"meters.example.org/v1: the server is currently unable to handle the request", blocked("ReleaseFailed").advising("apiservices").notAdvising("readyz")),
		flux("force-replaces-a-bound-claim", func(_ *World, r *Release) Want {
			r.Spec.Upgrade.Force = true
			r.Fail(stuck, Refused(`failed to replace object: PersistentVolumeClaim "ledger" is invalid: spec: Forbidden: spec is immutable after creation except resources.requests`)).GiveUp()
			return blocked("ImmutableField", "RetriesExhausted").blaming("ledger").advising(`"force":null`).notAdvising("Revert")
		}),
		flux("drift-check-denied-by-policy", func(w *World, r *Release) Want {
			r.Spec.DriftDetection = &helmv2.DriftDetection{Mode: helmv2.DriftDetectionEnabled}
			r.Await(stuck, "StateError", fmt.Sprintf(`Could not determine release state: unable to determine cluster state: Deployment/%s/%s dry-run failed (Forbidden): `+
				`admission webhook "labels.example.org" denied the request: a cost centre is required`, w.Namespace, r.Workload().Name))
			return blocked("ReleaseFailed").blaming("cost centre").without("outside Helm")
		}).against("A dry run fails only when something has drifted."),
		remote("does-not-answer", `Get "https://depot.example.org/version": net/http: TLS handshake timeout`, blocked("ReleaseFailed").advising("can reach").notAdvising("credentials")),
		remote("forbids-its-user", `secrets is forbidden: User "courier" cannot list resource "secrets" in API group "" in the namespace "depot"`,
			blocked("ApplyRejected").blaming("courier").notAdvising("--as", "serviceaccount")),
	}
}

func secondErrorScenarios() []Scenario {
	const undoError = `no Service with the name "door" found`
	failToRollBack := func(r *Release) *Release {
		r.Spec.Upgrade.Remediation = &helmv2.UpgradeRemediation{Retries: 3}
		r.Fail(stuck, Refused(`Service "door" is invalid: spec.ports: Required value`))
		for _, conditionType := range []string{helmv2.RemediatedCondition, conditionReady} {
			r.set(conditionType, metav1.ConditionFalse, helmv2.RollbackFailedReason, "Helm rollback to previous release "+r.describe(1)+" failed: "+undoError, stuck)
		}
		r.Status.Failures++
		return r
	}
	later := func(name, message string, want Want) Scenario {
		return flux(name, func(_ *World, r *Release) Want {
			r.Create(stuck).FailEarly(stuck, noMapping("release", "Turnstile", "gates.example.org/v1")).Await(time.Hour, "StateError", storageUnread+message)
			return want
		})
	}
	return []Scenario{
		flux("rollback-fails-too", func(_ *World, r *Release) Want {
			failToRollBack(r)
			return blocked("ApplyRejected", "ReleaseFailed").blaming("cannot undo", "no Service with the name")
		}),
		flux("rollback-failed-before-giving-up", func(_ *World, r *Release) Want {
			failToRollBack(r).GiveUp()
			return stillRefused().blaming("RollbackFailed", "no Service with the name")
		}),
		later("newer-error-on-ready", `secrets is forbidden: User "courier" cannot list resource "secrets" in API group "" in the namespace "depot"`,
			blocked("ApplyRejected").blaming("courier", "Turnstile").advising("Bind it")).against("Released has the newest error."),
		later("newer-hiccup-on-ready", "etcdserver: leader changed", blocked("ApplyRejected").advising("Install its CRD")),
	}
}

func registryScenarios() []Scenario {
	// A HelmRepository of type oci has no status.
	ociRepository := func(name, message string, want Want) Scenario {
		return flux("oci-repository-"+name, func(w *World, r *Release) Want {
			w.addRepository(w.Namespace, 0, "")
			w.Patch(ManagementServer, "HelmRepository", repositoryName, SetField(map[string]string{"name": "registry-login"}, "spec", "secretRef"))
			r.Create(stuck).UseHelmChart().breakSource("ChartPullError", message)
			return want
		})
	}
	const pullFails = "chart pull error: failed to get 'oci://example.org/charts/store:2.4.0': "
	notReady := blocked("SourceNotReady")
	return []Scenario{
		ociRepository("refuses", pullFails+"failed to authorize: 403 Forbidden", notReady.advising("credentials in Secret registry-login")),
		ociRepository("lacks-the-version", pullFails+"example.org/charts/store:2.4.0: not found", notReady.advising("version").notAdvising("credentials")),
		flux("oci-tag-missing-behind-credentials", func(w *World, r *Release) Want {
			r.Source.Kind = OCIRepository
			w.Patch(ManagementServer, OCIRepository, r.Source.Name, SetField(map[string]string{"name": "registry-login"}, "spec", "secretRef"))
			r.Create(stuck).breakSource("OCIArtifactPullFailed", "failed to determine artifact digest: MANIFEST_UNKNOWN: manifest unknown")
			return notReady.advising("tag").notAdvising("credentials")
		}).against("A source with credentials fails because of them."),
	}
}
