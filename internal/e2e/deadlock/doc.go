// Package deadlock tests the plugin on the bootstrap-token deadlock and its look-alikes, under the real helm-controller
// and Cluster API. The tests have the build tag deadlock: run them with make test-deadlock.
package deadlock
