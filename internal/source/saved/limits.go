package saved

// Limits on one call of Load or Parse. A platform of 500 tenants saves as about 1 GB.
const (
	// MaxSize is the most bytes in all files together.
	MaxSize int64 = 8 << 30
	// MaxObjects is the most objects, counting duplicates and the Lists themselves.
	MaxObjects = 2_000_000
	// MaxObjectSize is the most text from the end of one object to the end of the next; etcd stores
	// 1.5 MiB by default. A YAML List in flow style counts as one object.
	MaxObjectSize = 16 << 20
	// MaxDepth is the deepest nesting of maps and lists in one object.
	MaxDepth = 500
	// MaxAliasSize is the most bytes that YAML anchors and aliases may stand for. kubectl writes none.
	MaxAliasSize = 16 << 20
)

// budget is what is left of the limits that span files.
type budget struct {
	bytes      int64
	objects    int
	aliasBytes int
}

func newBudget() *budget {
	return &budget{bytes: MaxSize, objects: MaxObjects, aliasBytes: MaxAliasSize}
}

func tooLarge(line int) error {
	return problemAt(line, "the saved input is larger than the limit of %d GiB", MaxSize>>30)
}

func tooDeep(line int) error {
	return problemAt(line, "nested deeper than the limit of %d levels", MaxDepth)
}
