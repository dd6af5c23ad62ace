// Package flux tests the plugin's answers, and the commands that it prints, against the real helm-controller,
// source-controller and flux CLI. The tests have the build tag flux: run them with make test-flux.
package flux
