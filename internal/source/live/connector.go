package live

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"k8s.io/client-go/rest"

	"cozy-diagnose/internal/source"
)

// Mode limits the ways to a tenant.
type Mode string

// The values of --tenant-access. The last two also name the route that worked.
const (
	Auto        Mode = "auto"
	Direct      Mode = "direct"
	PortForward Mode = "port-forward"
)

// headStart is how long one kind of route runs alone. The other starts sooner if it fails.
const (
	headStart       = 150 * time.Millisecond
	provenHeadStart = time.Second
)

type Connector struct {
	Management       *Client
	ManagementConfig *rest.Config
	Mode             Mode
	// Override replaces the kubeconfig of a tenant cluster.
	Override *rest.Config
	// Timeout is the deadline of one cluster's reads. The head start never takes more than a part of it.
	Timeout time.Duration

	// lastRoute lets a fleet try first what worked for the tenant before.
	lastRoute atomic.Pointer[Mode]
}

func (c *Connector) HasOverride() bool { return c.Override != nil }

func (c *Connector) Connect(ctx context.Context, target source.Target) (source.Connection, error) {
	connection, err := c.Open(ctx, target)
	if err != nil {
		return nil, err
	}
	return connection, nil
}

// Open races the routes to a cluster, and keeps the first that completes a verified TLS handshake.
func (c *Connector) Open(ctx context.Context, target source.Target) (*Connection, error) {
	direct, forwarded, err := c.routes(target)
	if err != nil {
		return nil, err
	}
	first, second, delay := direct, forwarded, headStart
	if last := c.lastRoute.Load(); last != nil {
		delay = provenHeadStart
		if *last == PortForward {
			first, second = forwarded, direct
		}
	}
	connection, err := race(ctx, first, second, min(delay, c.Timeout/4))
	if err == nil {
		c.lastRoute.Store(&connection.route.mode)
	}
	return connection, err
}

func (c *Connector) routes(target source.Target) (direct, forwarded []*route, err error) {
	configs, err := c.configs(target)
	if err != nil {
		return nil, nil, err
	}
	for _, config := range configs {
		config.UserAgent, config.WrapTransport = c.ManagementConfig.UserAgent, c.ManagementConfig.WrapTransport
		if c.Mode != PortForward {
			direct = append(direct, &route{mode: Direct, config: config, pinnedCA: target.PinnedCA, timeout: c.Timeout})
		}
	}
	if c.Mode != Direct && target.ControlPlane != "" {
		// The in-cluster name is the one that the serving certificate is sure to have.
		at := slices.IndexFunc(configs, func(r *rest.Config) bool { return strings.Contains(r.Host, ".svc") })
		forwarded = []*route{{
			mode: PortForward, config: configs[max(0, at)], pinnedCA: target.PinnedCA, timeout: c.Timeout,
			forwarder: &forwarder{management: c.Management, config: c.ManagementConfig, target: target},
		}}
	}
	if len(direct)+len(forwarded) == 0 {
		return nil, nil, errors.New("--tenant-access=port-forward needs a Kamaji control plane, and this cluster has none")
	}
	return direct, forwarded, nil
}

func (c *Connector) configs(target source.Target) ([]*rest.Config, error) {
	if c.Override != nil && target.IsTenant {
		return []*rest.Config{rest.CopyConfig(c.Override)}, nil
	}
	var configs []*rest.Config
	for _, kubeconfig := range target.Kubeconfigs {
		config, err := untrustedConfig(kubeconfig.Content)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", kubeconfig.Origin, err)
		}
		if !slices.ContainsFunc(configs, func(other *rest.Config) bool { return other.Host == config.Host }) {
			configs = append(configs, config)
		}
	}
	if len(configs) == 0 {
		return nil, errors.New("there is no kubeconfig for it")
	}
	return configs, nil
}

// race returns the first route to open. The second set starts after the delay, or once all of the first have failed.
func race(parent context.Context, first, second []*route, delay time.Duration) (*Connection, error) {
	ctx, cancel := context.WithCancel(parent)
	defer cancel()
	total := len(first) + len(second)
	opened, failed, done := make(chan *Connection), make(chan string, total), make(chan struct{})
	defer close(done)
	start := func(routes []*route) {
		for _, r := range routes {
			go func() {
				connection, err := r.open(ctx)
				if err != nil {
					failed <- fmt.Sprintf("%s: %v", r, err)
					return
				}
				select {
				case opened <- connection:
				case <-done:
					connection.Close()
				}
			}()
		}
	}
	start(first)
	startSecond := sync.OnceFunc(func() { start(second) })
	defer time.AfterFunc(delay, startSecond).Stop()
	var failures []string
	for len(failures) < total {
		if len(failures) == len(first) {
			startSecond()
		}
		select {
		case connection := <-opened:
			return connection, nil
		case failure := <-failed:
			failures = append(failures, failure)
		}
	}
	slices.Sort(failures)
	return nil, errors.New(strings.Join(failures, "; "))
}
