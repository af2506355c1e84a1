package io.rollcall.node.internal.inspect.rewrite;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** Keeps the host's classes rewritten for the hooks that it has, and no others. Thread-safe. */
public final class Rewriter implements AutoCloseable {
  private static final int KEEPS_PARAMETER_NAMES = 21;

  private final Instrumentation agent;
  private final Weaver weaver;
  private final ClassFileTransformer transformer = new Transformer();
  private final List<Placed> placed = new CopyOnWriteArrayList<>();

  /** Of the thread that holds the lock, like the next. */
  private long weavingNanos;

  private final Map<Class<?>, ParameterNames> names = new HashMap<>();
  private boolean closed;

  /** By name, since a class would keep its loader alive. */
  private record Placed(Hook hook, Set<String> rewritten) {}

  public Rewriter(Instrumentation agent) throws ReflectiveOperationException {
    this.agent = agent;
    weaver = new Weaver(Switchboard.open(agent));
    agent.addTransformer(transformer, true);
  }

  /** Returns, once the probes are in place, for how long that may have stopped the host. */
  public synchronized Duration add(List<Hook> hooks) {
    if (closed) {
      return Duration.ZERO;
    }
    for (Hook hook : hooks) {
      Switchboard.plug(hook);
      placed.add(new Placed(hook, ConcurrentHashMap.newKeySet()));
    }
    Set<Class<?>> chosen = new LinkedHashSet<>();
    for (Class<?> type : agent.getAllLoadedClasses()) {
      for (Hook hook : hooks) {
        if (hook.loaded().test(type)) {
          chosen.add(type);
          for (Class<?> parent = type.getSuperclass();
              hook.inherited() && parent != null && parent.getClassLoader() != null;
              parent = parent.getSuperclass()) {
            chosen.add(parent);
          }
        }
      }
    }
    return retransform(chosen, hooks);
  }

  /** Restores the classes, and returns for how long that may have stopped the host. */
  public synchronized Duration remove(List<Hook> hooks) {
    List<Placed> gone = placed.stream().filter(each -> hooks.contains(each.hook())).toList();
    placed.removeAll(gone);
    gone.forEach(each -> Switchboard.unplug(each.hook()));
    Set<Class<?>> chosen = new LinkedHashSet<>();
    for (Class<?> type : agent.getAllLoadedClasses()) {
      for (Placed each : gone) {
        if (each.rewritten().contains(type.getName())) {
          chosen.add(type);
        }
      }
    }
    return retransform(chosen, hooks);
  }

  @Override
  public synchronized void close() {
    closed = true;
    remove(placed.stream().map(Placed::hook).toList());
    agent.removeTransformer(transformer);
  }

  private Duration retransform(Set<Class<?>> chosen, List<Hook> hooks) {
    chosen.removeIf(
        type -> !agent.isModifiableClass(type) || "java.sql".equals(type.getModule().getName()));
    if (Runtime.version().feature() < KEEPS_PARAMETER_NAMES) {
      chosen.forEach(type -> names.put(type, new ParameterNames(type)));
    }
    weavingNanos = 0;
    long began = System.nanoTime();
    // All at once, as each call stops the JVM. But one that fails then changes no class.
    if (!chosen.isEmpty() && failureOf(chosen.toArray(Class<?>[]::new)) != null) {
      for (Class<?> type : chosen) {
        Throwable why = failureOf(type);
        for (Hook hook : hooks) {
          if (why != null && hook.loaded().test(type)) {
            hook.gaps().cannotRewrite(type.getName(), why);
          }
        }
      }
    }
    names.clear();
    return Duration.ofNanos(System.nanoTime() - began - weavingNanos);
  }

  private @Nullable Throwable failureOf(Class<?>... types) {
    try {
      agent.retransformClasses(types);
      return null;
    } catch (UnmodifiableClassException | RuntimeException | LinkageError | InternalError e) {
      return e;
    }
  }

  private byte @Nullable [] rewrite(@Nullable ClassLoader loader, String name, byte[] code) {
    ClassFile file = new ClassFile(name, code);
    List<Hook> hooks = new ArrayList<>();
    for (Placed each : placed) {
      try {
        if (each.hook().loading().test(file) && Weaver.hasMethodFor(each.hook(), code)) {
          hooks.add(each.hook());
          each.rewritten().add(name);
        }
      } catch (RuntimeException unreadable) {
        each.hook().gaps().cannotRewrite(name, unreadable);
      }
    }
    try {
      return hooks.isEmpty() ? null : weaver.weave(name, code, loader, hooks);
    } catch (RuntimeException | LinkageError | VirtualMachineError e) {
      for (Hook hook : hooks) {
        hook.gaps().cannotRewrite(name, e);
      }
      return null;
    }
  }

  private final class Transformer implements ClassFileTransformer {
    @Override
    public byte @Nullable [] transform(
        @Nullable ClassLoader loader,
        @Nullable String path,
        @Nullable Class<?> redefined,
        ProtectionDomain domain,
        byte[] code) {
      // Our own code needs the boot loader's classes, and so must not run while they load.
      if (path == null
          || (loader == null && !path.startsWith("java/util/logging/"))
          || (path.startsWith("io/rollcall/node/") && !path.endsWith("$StatementHandler"))) {
        return null;
      }
      long began = System.nanoTime();
      byte[] rewritten = rewrite(loader, path.replace('/', '.'), code);
      if (Thread.holdsLock(Rewriter.this)) {
        ParameterNames lost = names.get(redefined);
        rewritten = lost == null ? rewritten : lost.putInto(rewritten == null ? code : rewritten);
        weavingNanos += System.nanoTime() - began;
      }
      return rewritten;
    }
  }
}
