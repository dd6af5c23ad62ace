package flux

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/kube"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

const (
	helmController   = "helm-controller"
	sourceController = "source-controller"
)

// controller is a container of a Deployment.
type controller struct {
	facts.FluxController
	// name is helmController or sourceController.
	name string
	// sharesPod says that another container can make its Deployment unready.
	sharesPod  bool
	deployment kube.Controller
	selector   labels.Selector
	// onlyNamespace is set when it watches no other.
	onlyNamespace string
}

// Controllers looks in the usual places first. Only a release that none of those serves makes it search everywhere.
type Controllers struct {
	usual, everywhere func() ([]controller, error)
	// rivals keeps, for each list of releases, the Helm releases that several of them write.
	rivals read.Memo
}

// FindControllers begins the search for helm-controller, once for a run.
func FindControllers(r *read.Run) *Controllers {
	c := &Controllers{
		usual: sync.OnceValues(func() ([]controller, error) {
			return listControllers(r,
				source.Query{Namespace: "cozy-fluxcd"},
				source.Query{Namespace: "flux-system"},
				source.Query{
					Labels: "app.kubernetes.io/component in (" + helmController + "," + sourceController + ")",
					Sparse: true,
				},
			)
		}),
		everywhere: sync.OnceValues(func() ([]controller, error) { return listControllers(r, source.Query{}) }),
	}
	go func() { _, _ = c.usual() }()
	return c
}

// listControllers returns what it found, and an error if any query failed. The last one's, cluster-wide, comes first.
func listControllers(r *read.Run, queries ...source.Query) ([]controller, error) {
	found, failures := make([][]controller, len(queries)), make([]error, len(queries))
	var all sync.WaitGroup
	for i, query := range queries {
		query.Kind = source.Deployment
		all.Go(func() {
			listed, err := read.FetchAll(r.Context, r.Source, query, read.Decoder(controllersIn))
			found[i], failures[i] = slices.Concat(listed...), err
		})
	}
	all.Wait()
	// Saved input that lacks one of the usual namespaces has still shown every Deployment that it holds.
	for _, err := range slices.Backward(failures) {
		if err != nil && !errors.Is(err, source.ErrNotSaved) {
			return slices.Concat(found...), err
		}
	}
	return slices.Concat(found...), failures[len(queries)-1]
}

func controllersIn(deployment *appsv1.Deployment) []controller {
	var found []controller
	for _, container := range deployment.Spec.Template.Spec.Containers {
		name := controllerName(deployment, container)
		if name == "" {
			continue
		}
		c := controller{name: name, deployment: kube.NewController(deployment), selector: labels.Everything()}
		c.Container, c.sharesPod = container.Name, len(deployment.Spec.Template.Spec.Containers) > 1
		// A selector that cannot be evaluated here, such as $(SHARD), might select anything.
		if selector, err := labels.Parse(flagValue(container, "--watch-label-selector")); err == nil {
			c.selector = selector
		}
		if flagValue(container, "--watch-all-namespaces") == "false" {
			c.onlyNamespace = deployment.Namespace
		}
		gates := strings.Split(strings.Join(flagValues(container, "--feature-gates"), ","), ",")
		c.Helm3Waits = slices.Contains(gates, "UseHelm3Defaults=true") || embedsHelm3.MatchString(container.Image)
		c.EmbedsHelm4 = embedsHelm4.MatchString(container.Image)
		c.DefaultAccount = flagValue(container, "--default-service-account")
		c.RetriesByDefault = slices.Contains(gates, "DefaultToRetryOnFailure=true")
		c.OwnNamespaceOnly = flagValue(container, "--no-cross-namespace-refs") == "true"
		found = append(found, c)
	}
	return found
}

// These match the images of helm-controller before v1.5, and from then on.
var (
	embedsHelm3 = regexp.MustCompile(`helm-controller:v(0\.\d+|1\.[0-4])\.`)
	embedsHelm4 = regexp.MustCompile(`helm-controller:v(1\.([5-9]|\d\d)|[2-9]\.\d+)\.`)
)

// controllerName says which of Flux's controllers the container is, or returns "".
func controllerName(deployment *appsv1.Deployment, container corev1.Container) string {
	for _, name := range []string{helmController, sourceController} {
		// A mirrored image can have any name, and then the Deployment's own has to do.
		named := strings.HasPrefix(deployment.Name, name) && len(deployment.Spec.Template.Spec.Containers) == 1
		// k3s has a controller of the same name, for another API.
		if (named || container.Name == name || strings.Contains(container.Image, name)) &&
			!strings.Contains(container.Image, "rancher/") {
			return name
		}
	}
	return ""
}

// flagValue returns the last value that the flag is given, or "".
func flagValue(container corev1.Container, flag string) string {
	values := flagValues(container, flag)
	slices.Reverse(values)
	return cmp.Or(values...)
}

func flagValues(container corev1.Container, flag string) (values []string) {
	words := slices.Concat(container.Command, container.Args)
	for i, word := range words {
		switch given, hasValue := strings.CutPrefix(word, flag+"="); {
		case hasValue:
			values = append(values, given)
		case word != flag:
		case i+1 < len(words) && !strings.HasPrefix(words[i+1], "-"):
			values = append(values, words[i+1])
		default:
			values = append(values, "true")
		}
	}
	return values
}

// serving returns the helm-controller that selects the release, a running one for choice, or nil.
func (s *Reader) serving(controllers []controller, r *Release) (best *controller) {
	for i := range controllers {
		c := &controllers[i]
		watches := c.name == helmController && (c.onlyNamespace == "" || c.onlyNamespace == r.Ref.Namespace)
		if watches && (best == nil || best.deployment.MayBeDown(s.Now)) && c.selector.Matches(labels.Set(r.Labels)) {
			best = c
		}
	}
	return best
}

// examine judges a controller by its own container, since another can make its Deployment unready.
func (s *Reader) examine(c *controller) facts.Fact[*facts.FluxController] {
	examined, unread := read.Once(s.Management, c.name+c.deployment.Ref.Path(), func(api read.API) facts.Fact[*facts.FluxController] {
		examined := c.FluxController
		examined.Controller = c.deployment.Check(api, c.Container)
		runs := facts.Known(examined.Problem == nil)
		if examined.Problem != nil && c.sharesPod {
			runs = c.deployment.ContainerRuns(api, c.Container)
		}
		return facts.Map(runs, func(runs bool) *facts.FluxController {
			examined.Running = runs
			return &examined
		})
	})
	for _, each := range unread {
		s.Record(each)
	}
	return examined
}

// checkSourceController returns nil unless source-controller was found, and none of its Deployments has a ready Pod.
// Its artifacts are served through a Service, so it matters even when only another container of its Pod is down.
func (s *Reader) checkSourceController() (down *facts.Problem) {
	found, _ := s.Controllers.usual()
	for at := range found {
		if found[at].name != sourceController {
			continue
		}
		examined := s.examine(&found[at]).OrZero()
		if examined == nil || examined.Problem == nil {
			return nil
		}
		down = examined.Problem
	}
	return down
}

// ControllerOf returns the helm-controller that serves the release.
func (s *Reader) ControllerOf(r *Release) facts.Fact[*facts.FluxController] {
	found, err := s.Controllers.usual()
	best := s.serving(found, r)
	if best != nil {
		if examined := s.examine(best); examined.IsUnknown() || examined.OrZero().Running {
			return examined
		}
	}
	isHelms := func(c controller) bool { return c.name == helmController }
	if err == nil && (slices.ContainsFunc(found, isHelms) || r.SeenGeneration < r.Generation) {
		found, err = s.Controllers.everywhere()
	}
	switch best = s.serving(found, r); {
	case err != nil:
		return read.Unread[*facts.FluxController](s.Management, "helm-controller Deployments", err)
	case !slices.ContainsFunc(found, isHelms):
		return facts.Unknown[*facts.FluxController]("none was found, so a status left frozen by a dead one would go unnoticed")
	case best != nil:
		return s.examine(best)
	}
	none := &facts.FluxController{}
	for _, c := range found {
		if isHelms(c) {
			none.Selectors = append(none.Selectors, c.deployment.Ref.Name+" selects "+describeSelector(c))
		}
	}
	return facts.Known(none)
}

func describeSelector(c controller) string {
	selects := cmp.Or(c.selector.String(), "every release")
	if c.onlyNamespace != "" {
		selects += " in " + c.onlyNamespace
	}
	return selects
}
