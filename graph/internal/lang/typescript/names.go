package typescript

import (
	"strings"

	"github.com/diffwake/diffwake/graph/internal/lang"
)

func isGlobal(name string) bool {
	for _, family := range [...]string{"HTML", "SVG", "CSS", "DOM", "IDB", "RTC", "WebGL", "Readable", "Writable"} {
		if rest, ok := strings.CutPrefix(name, family); ok && rest != "" {
			return true
		}
	}
	return isRuntimeGlobal(name) || isTestGlobal(name)
}

var isRuntimeGlobal = lang.OneOf(`
	globalThis undefined NaN Infinity arguments eval isNaN isFinite parseInt parseFloat escape unescape
	encodeURI encodeURIComponent decodeURI decodeURIComponent Object Function Boolean Symbol Number BigInt
	String Array Map Set WeakMap WeakSet WeakRef Promise Math Date RegExp JSON Reflect Proxy Intl Atomics
	Error TypeError RangeError SyntaxError ReferenceError EvalError URIError AggregateError
	ArrayBuffer SharedArrayBuffer DataView Int8Array Uint8Array Uint8ClampedArray Int16Array Uint16Array
	Int32Array Uint32Array Float32Array Float64Array BigInt64Array BigUint64Array FinalizationRegistry
	WebAssembly PropertyKey PropertyDescriptor ProxyHandler TemplateStringsArray RegExpMatchArray
	RegExpExecArray Uppercase Lowercase Capitalize Uncapitalize ArrayBufferView BufferSource
	console fetch setTimeout clearTimeout setInterval clearInterval setImmediate clearImmediate
	queueMicrotask structuredClone atob btoa crypto performance URL URLSearchParams Request RequestInit
	Response ResponseInit Headers HeadersInit BodyInit FormData Blob File FileReader TextEncoder TextDecoder
	TransformStream AbortController AbortSignal WebSocket Worker MessageChannel MessagePort CryptoKey
	Event EventTarget CustomEvent MouseEvent KeyboardEvent PointerEvent TouchEvent FocusEvent InputEvent
	MessageEvent ErrorEvent EventListener window self document navigator location history localStorage
	sessionStorage caches customElements alert confirm prompt getComputedStyle matchMedia
	requestAnimationFrame cancelAnimationFrame Window Document DocumentFragment Node NodeList Element Text
	Comment ShadowRoot Image MutationObserver ResizeObserver IntersectionObserver XMLHttpRequest CSS JSX
	FetchEvent ExtendableEvent CloseEvent DragEvent WheelEvent ClipboardEvent ProgressEvent SubmitEvent UIEvent
	AnimationEvent TransitionEvent CompositionEvent StorageEvent PopStateEvent EventSource BroadcastChannel
	Touch Range Selection Attr ChildNode ParentNode Location History Storage Navigator Screen Cache CacheStorage
	Clipboard Notification Performance PerformanceObserver Animation Audio AudioContext MediaStream Path2D
	ImageData ImageBitmap OffscreenCanvas CanvasRenderingContext2D FileList DataTransfer FontFace Crypto
	SubtleCrypto JsonWebKey RequestInfo ResponseType CompressionStream DecompressionStream URLPattern
	ServiceWorker SharedWorker Transferable PromiseSettledResult ErrorOptions Disposable AsyncDisposable
	ConstructorParameters ThisParameterType CallableFunction ClassDecorator MethodDecorator PropertyDecorator
	ParameterDecorator ArrayBufferLike Float16Array ImportMeta BufferEncoding requestIdleCallback
	cancelIdleCallback addEventListener removeEventListener dispatchEvent postMessage reportError indexedDB
	require module exports process global Buffer __dirname __filename NodeJS Deno Bun`)

var isTestGlobal = lang.OneOf(`
	describe it test suite context specify expect jest vi before after beforeEach afterEach beforeAll afterAll
	xit xtest xdescribe fit fdescribe`)
