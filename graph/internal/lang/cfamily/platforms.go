package cfamily

import "strings"

// A platform is a set of operating systems.
type platform uint16

const (
	windows platform = 1 << iota
	linux
	apple
	bsd
	solaris
	aix
	zos
	otherUnix
	unix     = linux | apple | bsd | solaris | aix | zos | otherUnix
	anywhere = windows | unix
)

func (p platform) allows(other platform) bool { return p&other != 0 }

// platformOf reads a path's folders and name, such as src/win or env_posix.cc.
func (p *project) platformOf(file string) platform {
	return p.platforms.Get(file, func() platform {
		found := anywhere
		for word := range strings.FieldsFuncSeq(strings.ToLower(file), func(r rune) bool { return strings.ContainsRune("/_-.", r) }) {
			if named := platformNamed(word); found.allows(named) {
				found &= named
			}
		}
		return found
	})
}

func platformNamed(word string) platform {
	switch word {
	case "win", "win32", "win64", "windows", "msvc", "mingw":
		return windows
	case "unix", "posix":
		return unix
	case "linux", "android":
		return linux
	case "darwin", "macos", "osx", "apple", "ios":
		return apple
	case "bsd":
		return bsd | apple
	case "freebsd", "netbsd", "openbsd":
		return bsd
	case "sunos", "solaris":
		return solaris
	case "aix", "ibmi":
		return aix
	case "os390", "zos":
		return zos
	case "haiku", "hurd", "qnx", "cygwin", "fuchsia":
		return otherUnix
	}
	return anywhere
}
