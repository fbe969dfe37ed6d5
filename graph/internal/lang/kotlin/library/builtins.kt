// What Kotlin adds to the platform's types, which Java's library declares.

typealias Any = Object
typealias Unit = `$void`
typealias Boolean = `$boolean`
typealias Char = `$char`
typealias Byte = `$byte`
typealias Short = `$short`
typealias Int = `$int`
typealias Long = `$long`
typealias Float = `$float`
typealias Double = `$double`
typealias Array<T> = `$array`<T>
typealias ByteArray = `$array`<Byte>
typealias CharArray = `$array`<Char>
typealias IntArray = `$array`<Int>
typealias LongArray = `$array`<Long>
typealias MutableIterable<T> = Iterable<T>
typealias MutableIterator<T> = Iterator<T>
typealias MutableCollection<T> = Collection<T>
typealias MutableList<T> = List<T>
typealias MutableSet<T> = Set<T>
typealias MutableMap<K, V> = Map<K, V>
typealias Sequence<T> = Iterable<T>

class KClass<T>(val java: Class<T>, val simpleName: String, val qualifiedName: String)
data class Pair<A, B>(val first: A, val second: B)
data class Triple<A, B, C>(val first: A, val second: B, val third: C)
data class IndexedValue<T>(val index: Int, val value: T)
class Lazy<T>(val value: T)

fun <T> lazy(make: () -> T): Lazy<T>
fun <T> requireNotNull(value: T, message: () -> Any = {}): T
fun <T> checkNotNull(value: T, message: () -> Any = {}): T
fun <T> arrayOf(vararg items: T): Array<T>
fun <T> listOf(vararg items: T): List<T>
fun <T> listOfNotNull(vararg items: T): List<T>
fun <T> mutableListOf(vararg items: T): List<T>
fun <T> emptyList(): List<T>
fun <T> setOf(vararg items: T): Set<T>
fun <T> mutableSetOf(vararg items: T): Set<T>
fun <T> emptySet(): Set<T>
fun <K, V> mapOf(vararg entries: Pair<K, V>): Map<K, V>
fun <K, V> mutableMapOf(vararg entries: Pair<K, V>): Map<K, V>
fun <K, V> emptyMap(): Map<K, V>
fun <T> buildList(fill: List<T>.() -> Unit): List<T>
fun <T> buildSet(fill: Set<T>.() -> Unit): Set<T>
fun <K, V> buildMap(fill: Map<K, V>.() -> Unit): Map<K, V>
fun buildString(fill: StringBuilder.() -> Unit): String
fun <A, B> A.to(other: B): Pair<A, B>

val CharSequence.length: Int
fun String.trimIndent(): String
fun String.trimMargin(prefix: String = ""): String
fun String.lowercase(): String
fun String.uppercase(): String
fun String.toInt(): Int

val <T> Array<T>.size: Int
fun <T> Array<T>.get(index: Int): T
fun <T> Array<T>.first(test: (T) -> Boolean = {}): T
fun <T> Array<T>.toList(): List<T>
fun <T> Array<T>.asList(): List<T>
fun <T> Array<T>.forEach(action: (T) -> Unit)
fun <T> Array<T>.filter(test: (T) -> Boolean): List<T>
fun <T, R> Array<T>.map(change: (T) -> R): List<R>

val <T> Collection<T>.size: Int
fun <T> Iterable<T>.first(test: (T) -> Boolean = {}): T
fun <T> Iterable<T>.firstOrNull(test: (T) -> Boolean = {}): T
fun <T> Iterable<T>.last(test: (T) -> Boolean = {}): T
fun <T> Iterable<T>.lastOrNull(test: (T) -> Boolean = {}): T
fun <T> Iterable<T>.single(test: (T) -> Boolean = {}): T
fun <T> Iterable<T>.singleOrNull(test: (T) -> Boolean = {}): T
fun <T> Iterable<T>.find(test: (T) -> Boolean): T
fun <T> Iterable<T>.getOrNull(index: Int): T
fun <T> Iterable<T>.any(test: (T) -> Boolean = {}): Boolean
fun <T> Iterable<T>.none(test: (T) -> Boolean = {}): Boolean
fun <T> Iterable<T>.all(test: (T) -> Boolean): Boolean
fun <T> Iterable<T>.count(test: (T) -> Boolean = {}): Int
fun <T> Iterable<T>.indexOfFirst(test: (T) -> Boolean): Int
fun <T> Iterable<T>.filter(test: (T) -> Boolean): List<T>
fun <T> Iterable<T>.filterNot(test: (T) -> Boolean): List<T>
fun <T> Iterable<T>.filterNotNull(): List<T>
fun <R> Iterable<*>.filterIsInstance(): List<R>
fun <T> Iterable<T>.partition(test: (T) -> Boolean): Pair<List<T>, List<T>>
fun <T> Iterable<T>.onEach(action: (T) -> Unit): List<T>
fun <T> Iterable<T>.forEachIndexed(action: (Int, T) -> Unit)
fun <T> Iterable<T>.withIndex(): List<IndexedValue<T>>
fun <T> Iterable<T>.sortedBy(key: (T) -> Any): List<T>
fun <T> Iterable<T>.sorted(): List<T>
fun <T> Iterable<T>.distinct(): List<T>
fun <T> Iterable<T>.take(count: Int): List<T>
fun <T> Iterable<T>.drop(count: Int): List<T>
fun <T> Iterable<T>.plus(more: Any): List<T>
fun <T> Iterable<T>.orEmpty(): List<T>
fun <T> Iterable<T>.toList(): List<T>
fun <T> Iterable<T>.toMutableList(): List<T>
fun <T> Iterable<T>.toSet(): Set<T>
fun <T> Iterable<T>.toMutableSet(): Set<T>
fun <T> Iterable<T>.toTypedArray(): Array<T>
fun <T> Iterable<T>.asSequence(): Sequence<T>
fun <T, R> Iterable<T>.sumOf(amount: (T) -> R): R
fun <T, R> Iterable<T>.maxOf(amount: (T) -> R): R
fun <T, R> Iterable<T>.fold(first: R, step: (R, T) -> R): R
fun <T, R> Iterable<T>.map(change: (T) -> R): List<R>
fun <T, R> Iterable<T>.mapNotNull(change: (T) -> R): List<R>
fun <T, R> Iterable<T>.mapIndexed(change: (Int, T) -> R): List<R>
fun <T, R> Iterable<T>.flatMap(change: (T) -> Iterable<R>): List<R>
fun <T, K> Iterable<T>.groupBy(key: (T) -> K): Map<K, List<T>>
fun <T, K> Iterable<T>.associateBy(key: (T) -> K): Map<K, T>
fun <T, K, V> Iterable<T>.associate(entry: (T) -> Pair<K, V>): Map<K, V>
fun <T> Iterable<T>.joinToString(separator: String = "", prefix: String = "", postfix: String = "", transform: (T) -> Any = {}): String

val <K, V> Map<K, V>.keys: Set<K>
val <K, V> Map<K, V>.values: Collection<V>
val <K, V> Map<K, V>.entries: Set<Map.Entry<K, V>>
val <K, V> Map<K, V>.`$item`: Map.Entry<K, V>
fun <K, V> Map<K, V>.getValue(key: K): V
fun <K, V> Map<K, V>.getOrPut(key: K, make: () -> V): V
fun <K, V> Map.Entry<K, V>.component1(): K
fun <K, V> Map.Entry<K, V>.component2(): V
