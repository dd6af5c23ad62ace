// Package deadlock tests the plugin on the bootstrap-token deadlock and its look-alikes, under the real helm-controller
// and Cluster API. The tests have the build tag deadlock: run them with make test-deadlock.
//
// Each test has a namespace and a tenant API server of its own. The chart in testdata has Cozystack's shape: a Cluster,
// a pool, and an add-on release that needs a Node. Version 1 has kubeadm workers. Version 2 has Talos workers, a Job
// that writes their template, and their token in a post hook. Stand-ins run the Jobs' scripts.
//
// The plugin runs again and again from the start of a test to its end, and one wrong answer fails it. Where a cluster
// is blocked, the printed commands are pasted. The workers must then join and every release must become Ready, while
// the plugin says only progressing and then healthy.
//
// Cluster API's webhooks listen on every interface, so .ci/loopback-only runs the tests in a network namespace. To see
// one test's samples, and keep a snapshot of each wrong one under /tmp/_artifacts:
//
//	make test-deadlock TESTFLAGS='-v -run LateTemplate -artifacts -outputdir /tmp'
package deadlock
