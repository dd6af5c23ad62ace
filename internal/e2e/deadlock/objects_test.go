//go:build deadlock

package deadlock_test

import (
	"context"
	"fmt"

	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"

	"cozy-diagnose/internal/lab"
)

func (s *story) client(kind schema.GroupVersionKind) dynamic.ResourceInterface {
	resource, _ := meta.UnsafeGuessKindToResource(kind)
	return shared.Management.Dynamic.Resource(resource).Namespace(s.Namespace)
}

// list returns the story's objects of one kind.
func list[T any](s *story, apiVersion, kind string) []T {
	listed, err := s.client(schema.FromAPIVersionAndKind(apiVersion, kind)).List(s.t.Context(), metav1.ListOptions{})
	require.NoError(s.t, err)
	objects := make([]T, len(listed.Items))
	for i, item := range listed.Items {
		require.NoError(s.t, runtime.DefaultUnstructuredConverter.FromUnstructured(item.Object, &objects[i]))
	}
	return objects
}

// apply writes a manifest, statuses included, into the story's namespace by server-side apply.
func (s *story) apply(ctx context.Context, format string, arguments ...any) error {
	objects, err := lab.DecodeAll[unstructured.Unstructured](fmt.Appendf(nil, format, arguments...))
	if err != nil {
		return err
	}
	for _, object := range objects {
		options := metav1.ApplyOptions{FieldManager: "stand-in", Force: true}
		if _, err := s.client(object.GroupVersionKind()).Apply(ctx, object.GetName(), object, options); err != nil {
			return err
		}
	}
	return nil
}

// secretValue reads one key of a Secret in the story's namespace.
func (s *story) secretValue(ctx context.Context, name, key string) (string, error) {
	secret, err := shared.Management.Client.CoreV1().Secrets(s.Namespace).Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return "", err
	}
	return string(secret.Data[key]), nil
}
