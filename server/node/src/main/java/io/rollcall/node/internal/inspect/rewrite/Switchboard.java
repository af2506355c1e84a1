package io.rollcall.node.internal.inspect.rewrite;

import io.rollcall.node.internal.reach.Reach;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Field;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/**
 * Where rewritten methods find their probes: a map in a field of {@code java.lang}, which is the
 * one package that every class loader and module sees. Only the JDK's types cross it.
 */
final class Switchboard {
  private static final String HOLDER = "java.lang.RollcallProbes";
  private static final String FIELD = "probes";
  private static final Map<String, Plug> PLUGS = new ConcurrentHashMap<>();
  private static @Nullable Field field;

  private Switchboard() {}

  private record Plug(Probe probe, Gaps gaps)
      implements BiFunction<Object, Object[], @Nullable Object> {
    @Override
    public @Nullable Object apply(Object self, Object[] arguments) {
      try {
        Probe.Exit exit = probe.enter(self, arguments);
        return exit == null ? null : new ExitPlug(exit, gaps);
      } catch (Throwable thrown) {
        gaps.probeFailed(thrown);
        return null;
      }
    }
  }

  private record ExitPlug(Probe.Exit exit, Gaps gaps)
      implements BiConsumer<@Nullable Object, @Nullable Throwable> {
    @Override
    public void accept(@Nullable Object result, @Nullable Throwable thrown) {
      try {
        exit.exit(result, thrown);
      } catch (Throwable ours) {
        gaps.probeFailed(ours);
      }
    }
  }

  /** The field that holds the map. */
  static synchronized Field open(Instrumentation agent) throws ReflectiveOperationException {
    if (field == null) {
      ClassWriter holder = new ClassWriter(0);
      int access = Opcodes.ACC_PUBLIC | Opcodes.ACC_FINAL;
      holder.visit(Opcodes.V17, access, HOLDER.replace('.', '/'), null, "java/lang/Object", null);
      holder.visitField(
          Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC, FIELD, "Ljava/util/Map;", null, null);
      field = Reach.defineInBootLoader(agent, HOLDER, holder.toByteArray()).getField(FIELD);
      field.set(null, PLUGS);
    }
    return field;
  }

  static void plug(Hook hook) {
    // The key in a method is a constant, so with this it is found by identity.
    PLUGS.put(hook.key().intern(), new Plug(hook.probe(), hook.gaps()));
  }

  static void unplug(Hook hook) {
    PLUGS.remove(hook.key());
  }
}
