// Package flux tests the plugin's answers, and the commands that it prints, against the real helm-controller,
// source-controller and flux CLI. The tests have the build tag flux: run them with make test-flux.
//
// Each test has a namespace, and a chart repository on loopback. A stand-in for the scheduler and the kubelet writes
// the Pods' statuses; no container runs. A test injects a fault, checks the diagnosis, and pastes every printed command
// into a shell, in order. Each must exit 0, and the release must then read healthy, or be gone if it was being deleted.
// Intervals are a day long, so that no periodic reconciliation does the curing. Releases use Helm 4's wait, unless a
// test selects Helm 3's with waitStrategy.name: legacy.
//
// No test covers a record in the state "uninstalling" that must be removed by hand, as before helm-controller 1.7.
//
// To see one test's diagnosis and commands:
//
//	go test -tags flux -v ./internal/e2e/flux -run TestHookBehindTheWait
package flux
