import { library } from '../../tsup.base';

export default {
  ...library,
  entry: {
    index: 'src/index.ts',
    provider: 'src/provider.ts',
    internal: 'src/internal.ts',
    testing: 'src/testing/index.ts',
  },
};
