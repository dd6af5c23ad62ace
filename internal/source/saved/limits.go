package saved

// Limits on one call of Read or Parse. A platform of 500 tenants saves as about 1 GB.
const (
	// MaxSize is the most bytes in all files together, once unpacked.
	MaxSize int64 = 8 << 30
	// MaxObjects is the most objects, counting duplicates, the Lists themselves, and the files in an archive.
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

// count accounts for one more object, List or file in an archive.
func (b *budget) count(line int) error {
	if b.objects--; b.objects < 0 {
		return overLimit.at(line, "the saved input has more than the limit of %d objects", MaxObjects)
	}
	return nil
}

func tooLarge(line int) error {
	return overLimit.at(line, "the saved input is larger than the limit of %d GiB", MaxSize>>30)
}

func tooDeep(line int) error {
	return damaged.at(line, "nested deeper than the limit of %d levels", MaxDepth)
}

func tooManyAliases(line int) error {
	return damaged.at(line, "YAML aliases expand beyond the limit of %d MiB, or of what the parser allows", MaxAliasSize>>20)
}
