package io.rollcall.node.internal.inspect.rewrite;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.MalformedParametersException;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.HashMap;
import java.util.Map;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;

/**
 * The names of a class's parameters. Java 17 drops them from a class that is rewritten after it was
 * loaded, and Spring could then no longer bind a request to a watched controller.
 */
final class ParameterNames {
  private final Map<String, Parameter[]> byMethod = new HashMap<>();

  /** Called before the class is rewritten. */
  ParameterNames(Class<?> type) {
    try {
      for (Method method : type.getDeclaredMethods()) {
        note(method.getName() + Type.getMethodDescriptor(method), method);
      }
      for (Constructor<?> constructor : type.getDeclaredConstructors()) {
        note("<init>" + Type.getConstructorDescriptor(constructor), constructor);
      }
    } catch (LinkageError | MalformedParametersException unreadable) {
      // Then no framework can read them either.
    }
  }

  private void note(String key, Executable method) {
    Parameter[] parameters = method.getParameters();
    if (parameters.length > 0 && parameters[0].isNamePresent()) {
      byMethod.put(key, parameters);
    }
  }

  /** Keeps the constant pool as it is, since Java 17 does not renumber these names either. */
  byte[] putInto(byte[] code) {
    if (byMethod.isEmpty()) {
      return code;
    }
    ClassReader reader = new ClassReader(code);
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] thrown) {
            MethodVisitor method = super.visitMethod(access, name, descriptor, signature, thrown);
            Parameter[] parameters = byMethod.get(name + descriptor);
            return parameters == null ? method : named(method, parameters);
          }
        },
        0);
    return writer.toByteArray();
  }

  private static MethodVisitor named(MethodVisitor method, Parameter[] parameters) {
    for (Parameter parameter : parameters) {
      method.visitParameter(parameter.getName(), parameter.getModifiers());
    }
    return new MethodVisitor(Opcodes.ASM9, method) {
      @Override
      public void visitParameter(String name, int access) {
        // Written already.
      }
    };
  }
}
