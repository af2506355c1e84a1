package io.rollcall.node.internal.reach;

import static java.lang.invoke.MethodType.methodType;
import static java.util.Objects.requireNonNull;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.security.ProtectionDomain;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The few calls into the JDK's internals. Their packages are exported only to a class loader of our
 * own: the agent shares its module with the application, whose libraries behave differently once
 * they find the JDK open. Thread-safe.
 */
final class Internals {
  private static @Nullable Internals opened;

  private final MethodHandles.Lookup lookup;
  private final Object unsafe;
  private final MethodHandle uninitialised;
  private final MethodHandle offset;
  private final MethodHandle staticOffset;
  private final MethodHandle staticBase;
  private final MethodHandle reference;
  private final Map<Class<?>, MethodHandle> primitives = new ConcurrentHashMap<>();

  private static final class KeyLoader extends ClassLoader {
    KeyLoader() {
      super("rollcall-key", null);
    }

    Class<?> define() throws IOException {
      try (InputStream in = requireNonNull(Internals.class.getResourceAsStream("Key.class"))) {
        byte[] code = in.readAllBytes();
        return defineClass(null, code, 0, code.length);
      }
    }
  }

  private Internals(Instrumentation instrumentation)
      throws IOException, ReflectiveOperationException {
    Class<?> key = new KeyLoader().define();
    Set<Module> ours = Set.of(key.getModule());
    instrumentation.redefineModule(
        Object.class.getModule(),
        Set.of(),
        Map.of("jdk.internal.misc", ours, "jdk.internal.vm", ours),
        Map.of(),
        Set.of(),
        Map.of());
    lookup = (MethodHandles.Lookup) ((Supplier<?>) key.getConstructor().newInstance()).get();
    Class<?> type = Class.forName("jdk.internal.misc.Unsafe");
    unsafe = requireNonNull(call(lookup.findStatic(type, "getUnsafe", methodType(type))));
    uninitialised = bind("shouldBeInitialized", methodType(boolean.class, Class.class));
    offset = bind("objectFieldOffset", methodType(long.class, Field.class));
    staticOffset = bind("staticFieldOffset", methodType(long.class, Field.class));
    staticBase = bind("staticFieldBase", methodType(Object.class, Field.class));
    reference = bind("getReferenceVolatile", methodType(Object.class, Object.class, long.class));
  }

  static synchronized Internals open(Instrumentation instrumentation) {
    if (opened == null) {
      try {
        opened = new Internals(instrumentation);
      } catch (IOException | ReflectiveOperationException | RuntimeException e) {
        throw unsupported(e);
      }
    }
    return opened;
  }

  /** For what is public in the exported packages. */
  MethodHandles.Lookup lookup() {
    return lookup;
  }

  boolean isInitialised(Class<?> type) {
    try {
      return !(boolean) uninitialised.invokeExact(type);
    } catch (Throwable thrown) {
      throw unsupported(thrown);
    }
  }

  long offsetOf(Field field, boolean isStatic) {
    try {
      return (long) (isStatic ? staticOffset : offset).invokeExact(field);
    } catch (Throwable thrown) {
      throw unsupported(thrown);
    }
  }

  Object baseOf(Field staticField) {
    return requireNonNull(call(staticBase, staticField));
  }

  /** The offset and the type must be those of one of the holder's fields: nothing checks them. */
  @Nullable Object read(Object holder, long at, Class<?> type) {
    try {
      return (Object) (type.isPrimitive() ? primitive(type) : reference).invokeExact(holder, at);
    } catch (Throwable thrown) {
      throw unsupported(thrown);
    }
  }

  Class<?> defineInBootLoader(String name, byte[] code) {
    MethodType type =
        methodType(
            Class.class,
            String.class,
            byte[].class,
            int.class,
            int.class,
            ClassLoader.class,
            ProtectionDomain.class);
    try {
      return (Class<?>) bind("defineClass", type).invoke(name, code, 0, code.length, null, null);
    } catch (Throwable thrown) {
      throw unsupported(thrown);
    }
  }

  static @Nullable Object call(MethodHandle method, Object... arguments) {
    try {
      return method.invokeWithArguments(arguments);
    } catch (Throwable thrown) {
      throw unsupported(thrown);
    }
  }

  static RollcallException unsupported(Throwable cause) {
    if (cause instanceof VirtualMachineError error) {
      throw error;
    }
    return ErrorCode.UNSUPPORTED
        .error("This JVM does not let the agent look into it (%s).", cause)
        .causedBy(cause);
  }

  private MethodHandle primitive(Class<?> type) throws ReflectiveOperationException {
    MethodHandle getter = primitives.get(type);
    if (getter == null) {
      String name = type.getName();
      getter =
          bind(
                  "get" + Character.toUpperCase(name.charAt(0)) + name.substring(1) + "Volatile",
                  methodType(type, Object.class, long.class))
              .asType(reference.type());
      primitives.put(type, getter);
    }
    return getter;
  }

  private MethodHandle bind(String name, MethodType type) throws ReflectiveOperationException {
    return lookup.findVirtual(unsafe.getClass(), name, type).bindTo(unsafe);
  }
}
