// The standard types that calls most often pass through, by simple name.
// A number extends the next wider one, and $item is what a generator binds.

class Any
class AnyRef
class AnyVal
trait Serializable
trait Product
class Unit
class Boolean
class Double
class Float extends Double
class Long extends Float
class Int extends Long
class Char extends Int
class String { def +(other: Any): String; def trim: String; def stripMargin: String; def length: Int; def toInt: Int }

class Option[A] {
  val $item: A
  def get: A
  def getOrElse(other: A): A
  def orElse(other: Option[A]): Option[A]
  def map[B](f: A => B): Option[B]
  def flatMap[B](f: A => Option[B]): Option[B]
  def filter(f: A => Boolean): Option[A]
  def foreach(f: A => Unit): Unit
  def exists(f: A => Boolean): Boolean
  def forall(f: A => Boolean): Boolean
  def toList: List[A]
}
object Option { def apply[A](value: A): Option[A] }
class Some[A](value: A) extends Option[A]

class Iterable[A] {
  val $item: A
  def head: A
  def last: A
  def headOption: Option[A]
  def lastOption: Option[A]
  def tail: Seq[A]
  def reverse: Seq[A]
  def distinct: Seq[A]
  def toList: List[A]
  def toSeq: Seq[A]
  def toVector: Vector[A]
  def toArray: Array[A]
  def iterator: Iterator[A]
  def zipWithIndex: Seq[(A, Int)]
  def size: Int
  def length: Int
  def take(count: Int): Seq[A]
  def drop(count: Int): Seq[A]
  def map[B](f: A => B): Seq[B]
  def flatMap[B](f: A => Iterable[B]): Seq[B]
  def collect[B](f: A => B): Seq[B]
  def collectFirst[B](f: A => B): Option[B]
  def filter(f: A => Boolean): Seq[A]
  def filterNot(f: A => Boolean): Seq[A]
  def takeWhile(f: A => Boolean): Seq[A]
  def dropWhile(f: A => Boolean): Seq[A]
  def partition(f: A => Boolean): (Seq[A], Seq[A])
  def sortBy(f: A => Any): Seq[A]
  def groupBy[K](f: A => K): Map[K, Seq[A]]
  def find(f: A => Boolean): Option[A]
  def foreach(f: A => Unit): Unit
  def exists(f: A => Boolean): Boolean
  def forall(f: A => Boolean): Boolean
  def count(f: A => Boolean): Int
  def foldLeft[B](start: B)(f: (B, A) => B): B
  def ++(other: Iterable[A]): Seq[A]
  def :+(item: A): Seq[A]
}
class Iterator[A] extends Iterable[A] { def next(): A }
class Seq[A](items: A*) extends Iterable[A] { def apply(index: Int): A }
class IndexedSeq[A](items: A*) extends Seq[A]
class List[A](items: A*) extends Seq[A]
class Vector[A](items: A*) extends IndexedSeq[A]
class ListBuffer[A](items: A*) extends Seq[A]
class ArrayBuffer[A](items: A*) extends Seq[A]
class Array[A](items: A*) extends Iterable[A] { def apply(index: Int): A }
class Set[A](items: A*) extends Iterable[A]
class Map[K, V] extends Iterable[(K, V)] {
  def apply(key: K): V
  def get(key: K): Option[V]
  def getOrElse(key: K, other: V): V
  def keys: Iterable[K]
  def values: Iterable[V]
}

class Either[E, A] { val $item: A; def map[B](f: A => B): Either[E, B]; def foreach(f: A => Unit): Unit; def toOption: Option[A] }
class Try[A](value: A) { val $item: A; def get: A; def map[B](f: A => B): Try[B]; def toOption: Option[A] }
class Future[A](value: A) {
  val $item: A
  def map[B](f: A => B): Future[B]
  def flatMap[B](f: A => Future[B]): Future[B]
  def foreach(f: A => Unit): Unit
}
class DynamicVariable[A](start: A) { def value: A }
