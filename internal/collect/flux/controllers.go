package flux

import (
	"errors"
	"slices"
	"strings"
	"sync"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

const controllerName = "helm-controller"

// controller is a helm-controller Deployment.
type controller struct {
	facts.Controller
	selector labels.Selector
	// onlyNamespace is set when it watches no other.
	onlyNamespace string
}

// Controllers looks in the usual places first. Only a release that none of those serves makes it search everywhere.
type Controllers struct {
	usual, everywhere func() ([]controller, error)
}

// FindControllers begins the search for helm-controller, once for a run.
func FindControllers(r *read.Run) *Controllers {
	c := &Controllers{
		usual: sync.OnceValues(func() ([]controller, error) {
			return listControllers(r,
				source.Query{Namespace: "cozy-fluxcd"},
				source.Query{Namespace: "flux-system"},
				source.Query{Labels: "app.kubernetes.io/component=" + controllerName},
			)
		}),
		everywhere: sync.OnceValues(func() ([]controller, error) { return listControllers(r, source.Query{}) }),
	}
	go func() { _, _ = c.usual() }()
	return c
}

// listControllers returns the error of the last query, which is the cluster-wide one.
func listControllers(r *read.Run, queries ...source.Query) ([]controller, error) {
	found := make([][]controller, len(queries))
	failures := make([]error, len(queries))
	var all sync.WaitGroup
	for i, query := range queries {
		query.Kind, query.MayLag = source.Deployment, true
		all.Go(func() {
			failures[i] = r.Source.List(r.Context, query, func(raw []byte) error {
				deployment, err := read.Decoded[appsv1.Deployment](raw, nil)
				if err == nil {
					found[i] = append(found[i], controllersIn(deployment)...)
				}
				return err
			})
		})
	}
	all.Wait()
	return slices.Concat(found...), failures[len(queries)-1]
}

func controllersIn(deployment *appsv1.Deployment) []controller {
	var found []controller
	for _, container := range deployment.Spec.Template.Spec.Containers {
		if !isController(deployment, container) {
			continue
		}
		c := controller{selector: labels.Everything(), Controller: facts.Controller{
			Ref:       read.RefIn(facts.Management, source.Deployment, deployment.Namespace, deployment.Name),
			Container: container.Name,
			Running:   deployment.Status.ReadyReplicas > 0 || deployment.Status.AvailableReplicas > 0,
			Since:     deployment.CreationTimestamp.Time,
		}}
		for _, condition := range deployment.Status.Conditions {
			if condition.Type == appsv1.DeploymentAvailable {
				c.Since = facts.Latest(c.Since, condition.LastTransitionTime.Time)
			}
		}
		// A selector that cannot be evaluated here, such as $(SHARD), might select anything.
		if selector, err := labels.Parse(flagValue(container, "--watch-label-selector")); err == nil {
			c.selector = selector
		}
		if flagValue(container, "--watch-all-namespaces") == "false" {
			c.onlyNamespace = deployment.Namespace
		}
		found = append(found, c)
	}
	return found
}

func isController(deployment *appsv1.Deployment, container corev1.Container) bool {
	// A mirrored image can have any name, and then the Deployment's own has to do.
	named := strings.HasPrefix(deployment.Name, controllerName) && len(deployment.Spec.Template.Spec.Containers) == 1
	// k3s has a controller of the same name, for another API.
	return (named || container.Name == controllerName || strings.Contains(container.Image, controllerName)) && !strings.Contains(container.Image, "rancher/")
}

func flagValue(container corev1.Container, flag string) string {
	words, value := slices.Concat(container.Command, container.Args), ""
	for i, word := range words {
		if given, ok := strings.CutPrefix(word, flag+"="); ok {
			value = given
		} else if word == flag && i+1 < len(words) {
			value = words[i+1]
		}
	}
	return value
}

// serving returns the controller that selects the release, a running one for choice.
func serving(controllers []controller, r *Release) *facts.Controller {
	best := &facts.Controller{}
	for i := range controllers {
		if c := &controllers[i]; (c.onlyNamespace == "" || c.onlyNamespace == r.Ref.Namespace) && c.selector.Matches(labels.Set(r.Labels)) && !best.Running {
			best = &c.Controller
		}
	}
	return best
}

var errNoController = errors.New("none was found, so a status left frozen by a dead one would go unnoticed")

// ControllerOf returns the helm-controller that serves the release.
func (s *Reader) ControllerOf(r *Release) facts.Fact[*facts.Controller] {
	const what = "helm-controller Deployments"
	found, err := s.Controllers.usual()
	if best := serving(found, r); best.Running {
		return facts.Known(best)
	}
	if err == nil && (len(found) > 0 || r.SeenGeneration < r.Generation) {
		found, err = s.Controllers.everywhere()
	}
	if err != nil {
		return read.Unread[*facts.Controller](s.Management, what, err)
	}
	if len(found) == 0 {
		return facts.Unknown[*facts.Controller](errNoController.Error())
	}
	best := *serving(found, r)
	for _, c := range found {
		best.Selectors = append(best.Selectors, c.Ref.Name+" selects "+describeSelector(c))
	}
	return facts.Known(&best)
}

func describeSelector(c controller) string {
	selects := c.selector.String()
	if selects == "" {
		selects = "every release"
	}
	if c.onlyNamespace != "" {
		selects += " in " + c.onlyNamespace
	}
	return selects
}
