package lab

import (
	"fmt"
	"path"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// resource says where the objects of one kind are served and stored.
type resource struct {
	schema.GroupVersionResource
	namespaced bool
	// folder is the part of an etcd key between the cluster's prefix and the namespace.
	folder string
}

// oddFolders has the built-in resources that are not stored under their own name.
var oddFolders = map[string]string{
	"apiservices":               "apiregistration.k8s.io/apiservices",
	"customresourcedefinitions": "apiextensions.k8s.io/customresourcedefinitions",
	"endpoints":                 "services/endpoints",
	"ingresses":                 "ingress",
	"nodes":                     "minions",
	"replicationcontrollers":    "controllers",
	"services":                  "services/specs",
}

func (r resource) urlPath() string {
	if r.Group == "" {
		return path.Join("/api", r.Version, r.Resource)
	}
	return path.Join("/apis", r.Group, r.Version, r.Resource)
}

// discoverBuiltin must run before any CRD is installed.
func (c *Cluster) discoverBuiltin() error {
	lists, err := c.Client.Discovery().ServerPreferredResources()
	if err != nil {
		return err
	}
	c.builtin = map[schema.GroupKind]resource{}
	for _, list := range lists {
		version, err := schema.ParseGroupVersion(list.GroupVersion)
		if err != nil {
			return err
		}
		for _, each := range list.APIResources {
			folder, odd := oddFolders[each.Name]
			if !odd {
				folder = each.Name
			}
			c.builtin[version.WithKind(each.Kind).GroupKind()] = resource{version.WithResource(each.Name), each.Namespaced, folder}
		}
	}
	return nil
}

func (c *Cluster) resourceFor(kind schema.GroupVersionKind) (resource, error) {
	if found, ok := c.builtin[kind.GroupKind()]; ok {
		return found, nil
	}
	if crd, ok := c.crds[kind.GroupKind()]; ok && crd.Version == kind.Version {
		return crd.resource(), nil
	}
	return resource{}, fmt.Errorf("the %s cluster does not serve %s in %s", c.name, kind.Kind, kind.GroupVersion())
}

func (c *Cluster) prefix() string { return "/" + c.name + "/" }

func (c *Cluster) key(of resource, namespace, name string) string {
	if !of.namespaced {
		namespace = ""
	}
	return c.prefix() + path.Join(of.folder, namespace, name)
}

// resourceFinder returns the inverse of key, which gives the zero value for a key of no known kind.
func (c *Cluster) resourceFinder() func(key string) resource {
	byFolder := map[string]resource{}
	for _, each := range c.builtin {
		byFolder[each.folder] = each
	}
	for _, crd := range c.crds {
		byFolder[crd.resource().folder] = crd.resource()
	}
	return func(key string) resource {
		first, rest, _ := strings.Cut(strings.TrimPrefix(key, c.prefix()), "/")
		second, _, _ := strings.Cut(rest, "/")
		if found, ok := byFolder[first+"/"+second]; ok {
			return found
		}
		return byFolder[first]
	}
}
