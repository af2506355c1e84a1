package io.rollcall.node.internal.config;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The options that can be given as text. The agent's string, the variables, the commands' flags and
 * their help all come from here. It uses no lambdas, whose first use would delay the host's {@code
 * main}.
 */
public enum NodeOption {
  SERVER(Form.LIST, "HOST:PORT", "A server to join.") {
    @Override
    public void set(NodeConfig.Builder config, String value) {
      config.server(value);
    }
  },
  ID(Form.TEXT, "ID", "The node_id (default: the host's name and the process id).") {
    @Override
    public void set(NodeConfig.Builder config, String value) {
      config.id(value);
    }
  },
  SERVICE(Form.TEXT, "NAME", "The node_service.") {
    @Override
    public void set(NodeConfig.Builder config, String value) {
      config.service(value);
    }
  },
  LABELS(Form.LIST, "NAME=VALUE", "A label.") {
    @Override
    public void set(NodeConfig.Builder config, String value) {
      for (String label : value.split(";", -1)) {
        String[] parts = label.split("=", 2);
        if (parts.length < 2) {
          throw new IllegalArgumentException("A label must be name=value, not '" + label + "'.");
        }
        config.label(parts[0].strip(), parts[1].strip());
      }
    }
  },
  TOKEN(
      Form.TEXT,
      "TOKEN",
      "The node's token. Other users can read a command line, so prefer ROLLCALL_TOKEN.") {
    @Override
    public void set(NodeConfig.Builder config, String value) {
      config.token(value);
    }
  },
  TLS(Form.SWITCH, "true|false", "Reaches the servers over TLS.") {
    @Override
    public void set(NodeConfig.Builder config, String value) {
      if (!value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
        throw mistake(key(), "true or false", value);
      }
      config.tls(Boolean.parseBoolean(value));
    }
  },
  TLS_CA(
      Form.FILE,
      "FILE",
      "Turns TLS on, and trusts this PEM file in place of the JVM's authorities.") {
    @Override
    public void set(NodeConfig.Builder config, String value) {
      config.tlsCa(Path.of(value));
    }
  },
  MEMORY(
      Form.TEXT,
      "SIZE",
      "The heap that statements may use, such as 16m (default: the lesser of 64m and a tenth of the heap).") {
    @Override
    public void set(NodeConfig.Builder config, String value) {
      config.memoryBudget(size(key(), value));
    }
  },
  RULES(
      Form.LIST,
      "RULE",
      "A filter rule, such as '!jvm.properties' after '*.*', for the tables to offer.") {
    @Override
    public void set(NodeConfig.Builder config, String value) {
      config.rules(value);
    }
  },
  SHOW(Form.LIST, "NAME", "A variable, property or argument whose value statements may see.") {
    @Override
    public void set(NodeConfig.Builder config, String value) {
      config.show(value);
    }
  },
  INSPECT(
      Form.LIST,
      "PACKAGE",
      "A package whose objects and calls statements may read. Also turns on the tables of JDBC, HTTP and logs.") {
    @Override
    public void set(NodeConfig.Builder config, String value) {
      config.inspect(value);
    }
  },
  SLOW_THRESHOLD_MS(
      Form.TEXT,
      "MS",
      "With inspect, when a JDBC statement is slow (default: "
          + NodeConfig.DEFAULT_SLOW_MS
          + ").") {
    @Override
    public void set(NodeConfig.Builder config, String value) {
      config.slowThreshold(Duration.ofMillis(count(value)));
    }
  },
  WORKERS(Form.TEXT, "N", "The threads that run statements (default: 2 to 4).") {
    @Override
    public void set(NodeConfig.Builder config, String value) {
      config.workers(count(value));
    }
  },
  MAX_FRAGMENTS(
      Form.TEXT,
      "N",
      "The fragments that may be running or waiting (default: "
          + NodeConfig.DEFAULT_MAX_FRAGMENTS
          + ").") {
    @Override
    public void set(NodeConfig.Builder config, String value) {
      config.maxFragments(count(value));
    }
  },
  DEADLINE_MS(
      Form.TEXT,
      "MS",
      "How long one statement may occupy a worker (default: "
          + NodeConfig.DEFAULT_DEADLINE_MS
          + ").") {
    @Override
    public void set(NodeConfig.Builder config, String value) {
      config.deadline(Duration.ofMillis(count(value)));
    }
  },
  MAX_PAUSE_PERCENT(
      Form.TEXT,
      "N",
      "The share of the time for which statements may stop the JVM (default: "
          + NodeConfig.DEFAULT_MAX_PAUSE_PERCENT
          + ").") {
    @Override
    public void set(NodeConfig.Builder config, String value) {
      config.maxPausePercent(count(value));
    }
  };

  /** What kind of value an option takes. */
  public enum Form {
    TEXT,
    /** Items with {@code ;} between them. */
    LIST,
    SWITCH,
    FILE
  }

  private final Form form;
  private final String valueLabel;
  private final String help;

  NodeOption(Form form, String valueLabel, String help) {
    this.form = form;
    this.valueLabel = valueLabel;
    this.help = help;
  }

  /** Throws an {@link IllegalArgumentException} with a sentence for the user. */
  public abstract void set(NodeConfig.Builder config, String value);

  /** Its name in the agent's string. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  public String variable() {
    return "ROLLCALL_" + name();
  }

  public String flag() {
    return "--" + key().replace('_', '-');
  }

  public Form form() {
    return form;
  }

  public String valueLabel() {
    return valueLabel;
  }

  public String help() {
    return form == Form.LIST ? help + " May be repeated." : help;
  }

  /** Reads a number of bytes, such as {@code 64m}. */
  public static long size(String option, String text) {
    Matcher parts =
        Pattern.compile("([0-9]{1,18})(?:([kmg])b?)?").matcher(text.toLowerCase(Locale.ROOT));
    if (parts.matches()) {
      int shift = parts.group(2) == null ? 0 : 10 * ("kmg".indexOf(parts.group(2)) + 1);
      long number = Long.parseLong(parts.group(1));
      if (number <= Long.MAX_VALUE >> shift) {
        return number << shift;
      }
    }
    throw mistake(option, "a size such as 64m", text);
  }

  int count(String value) {
    try {
      return Integer.parseInt(value);
    } catch (NumberFormatException e) {
      throw mistake(key(), "a whole number", value);
    }
  }

  private static IllegalArgumentException mistake(String option, String wanted, String given) {
    return new IllegalArgumentException(
        "The option " + option + " must be " + wanted + ", not '" + given + "'.");
  }
}
