import '@mantine/core/styles.layer.css';
import './tokens.css';
import './base.css';
import './mantine.css';
