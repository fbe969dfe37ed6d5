package cfamily

import "github.com/diffwake/diffwake/graph/internal/lang"

// A truth is what a condition comes to in the usual build, which is for Linux.
type truth int8

const (
	no truth = iota - 1
	maybe
	yes
)

var (
	isUsualMacro   = lang.OneOf(`__linux__ __linux __unix__ __GNUC__ __STDC__`)
	isUnusualMacro = lang.OneOf(`_WIN32 _WIN64 WIN32 _WIN32_WCE _MSC_VER __MINGW32__ __MINGW64__ __CYGWIN__ __MSYS__ __BORLANDC__
		__APPLE__ __MACH__ __FreeBSD__ __NetBSD__ __OpenBSD__ __DragonFly__ __sun _AIX __PASE__ __MVS__ __hpux __HAIKU__ __QNX__
		__GNU__ __ANDROID__ __Fuchsia__ __EMSCRIPTEN__ __wasi__ __VMS`)
)

func (d *directive) holds() truth {
	c := condition(d.words)
	switch d.name {
	case "else":
		return yes
	case "ifndef", "elifndef":
		return -c.either()
	}
	return c.either()
}

// A condition is the tokens that are still to be read.
type condition []token

func (c *condition) take(text string) bool {
	found := len(*c) > 0 && (*c)[0].text == text
	if found {
		*c = (*c)[1:]
	}
	return found
}

func (c *condition) either() truth {
	value := c.both()
	for c.take("||") {
		value = max(value, c.both())
	}
	return value
}

func (c *condition) both() truth {
	value := c.comparison()
	for c.take("&&") {
		value = min(value, c.comparison())
	}
	return value
}

// comparison knows nothing of numbers.
func (c *condition) comparison() truth {
	value := c.operand()
	for len(*c) > 0 && (*c)[0].text != "&&" && (*c)[0].text != "||" && (*c)[0].text != ")" {
		c.operand()
		value = maybe
	}
	return value
}

func (c *condition) operand() truth {
	switch {
	case c.take("!"):
		return -c.operand()
	case c.take("defined"):
		return c.operand()
	case c.take("("):
		defer c.take(")")
		return c.either()
	case len(*c) == 0:
		return maybe
	}
	word := (*c)[0].text
	switch *c = (*c)[1:]; {
	case isUsualMacro(word):
		return yes
	case isUnusualMacro(word):
		return no
	}
	return maybe
}
