package io.rollcall.node.internal.inspect.rewrite;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.ClassFileVersion;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.description.field.FieldDescription;
import net.bytebuddy.dynamic.ClassFileLocator;
import net.bytebuddy.dynamic.DynamicType;
import net.bytebuddy.dynamic.scaffold.MethodGraph;
import net.bytebuddy.dynamic.scaffold.TypeValidation;
import net.bytebuddy.implementation.Implementation;
import net.bytebuddy.implementation.bytecode.assign.Assigner;
import net.bytebuddy.implementation.bytecode.member.FieldAccess;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.pool.TypePool;
import org.jspecify.annotations.Nullable;

/** Writes the calls of probes into a class. It adds no member, so a loaded class can take it. */
final class Weaver {
  private static final int WITHOUT_OWN_CODE =
      Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE | Opcodes.ACC_BRIDGE;

  private final Field switchboard;

  @Retention(RetentionPolicy.RUNTIME)
  @interface Probes {}

  @Retention(RetentionPolicy.RUNTIME)
  @interface Key {}

  /** Copied into each method. */
  static final class Template {
    private Template() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static @Nullable Object enter(
        @Probes Map<String, BiFunction<Object, Object[], Object>> probes,
        @Key String key,
        @Advice.This(optional = true) @Nullable Object self,
        @Advice.Origin Class<?> type,
        @Advice.AllArguments Object[] arguments) {
      BiFunction<Object, Object[], Object> probe = probes.get(key);
      return probe == null ? null : probe.apply(self == null ? type : self, arguments);
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class, suppress = Throwable.class)
    @SuppressWarnings("unchecked") // as the switchboard makes it
    static void exit(
        @Advice.Enter @Nullable Object exit,
        @Advice.Return(typing = Assigner.Typing.DYNAMIC) Object result,
        @Advice.Thrown Throwable thrown) {
      if (exit != null) {
        ((BiConsumer<Object, Throwable>) exit).accept(result, thrown);
      }
    }
  }

  Weaver(Field switchboard) {
    this.switchboard = switchboard;
  }

  /** Far cheaper than weaving, and most candidates fail it. */
  static boolean hasMethodFor(Hook hook, byte[] code) {
    boolean[] found = {false};
    new ClassReader(code)
        .accept(
            new ClassVisitor(Opcodes.ASM9) {
              @Override
              public @Nullable MethodVisitor visitMethod(
                  int access, String name, String descriptor, String signature, String[] thrown) {
                found[0] |= takes(hook, access, name, descriptor);
                return null;
              }
            },
            ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
    return found[0];
  }

  byte[] weave(String name, byte[] code, @Nullable ClassLoader loader, List<Hook> hooks) {
    ClassFileLocator classes =
        new ClassFileLocator.Compound(
            ClassFileLocator.Simple.of(name, code), ClassFileLocator.ForClassLoader.of(loader));
    TypePool types = TypePool.Default.WithLazyResolution.of(classes);
    DynamicType.Builder<?> builder =
        new ByteBuddy(ClassFileVersion.JAVA_V17)
            .with(TypeValidation.DISABLED)
            // Another agent may have added interfaces that no class loader can show.
            .with(MethodGraph.Compiler.ForDeclaredMethods.INSTANCE)
            .with(Implementation.Context.Disabled.Factory.INSTANCE)
            .decorate(types.describe(name).resolve(), classes);
    for (Hook hook : hooks) {
      builder =
          builder.visit(
              Advice.withCustomMapping()
                  .bind(Key.class, hook.key())
                  .bind(
                      Probes.class,
                      FieldAccess.forField(new FieldDescription.ForLoadedField(switchboard)).read(),
                      Map.class)
                  .to(Template.class)
                  .on(
                      method ->
                          takes(
                              hook,
                              method.getModifiers(),
                              method.getInternalName(),
                              method.getDescriptor())));
    }
    return builder.make(types).getBytes();
  }

  private static boolean takes(Hook hook, int access, String name, String descriptor) {
    return (access & WITHOUT_OWN_CODE) == 0 && hook.methods().test(name + descriptor);
  }
}
