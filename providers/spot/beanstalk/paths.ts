export const GROUPS = ['aws', 'ec2', 'group'];

/** There is no Beanstalk resource at Spot: it is any Elastigroup that has this integration. */
export const INTEGRATION = '/thirdPartiesIntegration/elasticBeanstalk';
export const ENVIRONMENT_ID = `${INTEGRATION}/environmentId`;
